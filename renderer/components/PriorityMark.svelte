<script lang="ts">
  import type { Priority } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { PRIORITY_ICONS } from './priority-icons';

  interface Props {
    priority: Priority;
  }
  const { priority }: Props = $props();
  const Icon = $derived(PRIORITY_ICONS[priority]);
  const name = $derived(app.text.priorityIs(app.text.priorities[priority]));
</script>

{#if priority !== 'normal'}
  <span class={['priority', priority]} role="img" aria-label={name} title={name}><Icon size={14} /></span>
{/if}

<style>
  .priority {
    display: flex;
    flex: none;
    color: var(--muted);
  }
  .urgent {
    color: var(--blocked);
  }
</style>
