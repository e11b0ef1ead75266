<script lang="ts">
  import type { Agent } from '../../main/desktop/panel-types';
  import type { Mark } from '../components/mark';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';

  const MARKS: Partial<Record<string, Mark>> = { in_progress: 'doing', completed: 'completed', cancelled: 'dropped' };

  interface Props {
    plan: Agent['plan'];
  }
  const { plan }: Props = $props();
</script>

{#each plan as { title, status }, index (index)}
  <li class="line">
    <StateIcon mark={MARKS[status] ?? 'todo'} size={12} /><span class="clip" {title}>{title}</span>
  </li>
{:else}
  <li class="muted">{app.text.agents.noPlan}</li>
{/each}
