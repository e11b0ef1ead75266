<script lang="ts">
  import type { TaskRow } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { handlingOf } from './agents';

  interface Props {
    task: TaskRow;
    isFull?: boolean;
  }
  const { task, isFull = false }: Props = $props();
  const t = $derived(app.text.agents);
  const { agent, isDelivered } = $derived(handlingOf(task));
  const host = $derived(agent?.host ? agent.hostName : task.holder?.hostName);
  const isLive = $derived(agent !== undefined && agent.status !== 'gone');
</script>

{#if host !== undefined}
  {const name = $derived(host || t.unnamed)}
  <span class={['tag', { flagged: !isLive && task.state === 'doing' }]}>
    {#if !isLive}{t.isGone(name)}{:else}{isFull ? t.heldBy(name) : name}{/if}
  </span>
{/if}
{#if task.feedback}<span class={['tag', { flagged: !isDelivered }]}>
    {isDelivered ? t.delivered : t.undelivered}
  </span>{/if}

<style>
  .tag {
    flex: none;
    max-width: none;
  }
  .flagged {
    color: var(--warn);
  }
</style>
