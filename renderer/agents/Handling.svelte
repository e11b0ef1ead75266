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
  const isDoing = $derived(task.state === 'doing');
</script>

{#if agent && (isFull || (isDoing && !task.feedback && agent.status !== 'gone'))}<span class="tag">
    {isFull ? t.startedBy(agent.hostName) : agent.hostName}
  </span>{/if}
{#if isDoing && agent?.status === 'gone'}<span class="tag flagged">{t.isGone}</span>{/if}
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
