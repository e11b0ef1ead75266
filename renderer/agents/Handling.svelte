<script lang="ts">
  import type { TaskRow } from '../../main/desktop/panel-types';
  import { isAbout, messagesThat } from '../messages/messages';
  import MessageState from '../messages/MessageState.svelte';
  import { app } from '../state/app.svelte';
  import { agentOn } from './agents';

  interface Props {
    task: TaskRow;
    isFull?: boolean;
  }
  const { task, isFull = false }: Props = $props();
  const t = $derived(app.text.agents);
  const agent = $derived(agentOn(task));
  const sent = $derived(messagesThat(isAbout(task)));
  /** That a message has arrived is worth a tag only while the task still shows its words. */
  const message = $derived(sent.find(({ state }) => state !== 'delivered') ?? (task.feedback && sent.at(-1)));
  const host = $derived(agent?.host ? agent.hostName : task.holder?.hostName);
  const isLive = $derived(agent !== undefined && agent.status !== 'gone');
</script>

{#if host !== undefined}
  {const name = $derived(host || t.unnamed)}
  <span class={['tag unclipped', { flagged: !isLive && task.state === 'doing' }]}>
    {#if !isLive}{t.isGone(name)}{:else}{isFull ? t.heldBy(name) : name}{/if}
  </span>
{/if}
{#if message && !isFull}<MessageState {message} />{/if}
