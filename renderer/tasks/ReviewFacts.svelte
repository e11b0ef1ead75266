<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import type { TaskRow } from '../../main/desktop/panel-types';
  import LineCounts from '../diff/LineCounts.svelte';
  import { app } from '../state/app.svelte';
  import CheckMark from '../task/CheckMark.svelte';

  interface Props {
    task: TaskRow;
  }
  const { task }: Props = $props();
  const t = $derived(app.text.verdict);
  const check = $derived(task.round?.check);
  const { done, total } = $derived(task.criteria);
</script>

{#if task.round}<span class="line fact size"><LineCounts size={task.round.size} /></span>{/if}
{#if check}
  {const outcome = $derived(t.outcome(check))}
  <span class="fact" title="{check.command}: {outcome}">
    <CheckMark {check}>{t.kinds[check.kind]}<span class="unseen">{outcome}</span></CheckMark>
  </span>
{/if}
{#if total > 0}
  <span class={['line fact', { unmet: done < total }]} title={t.criteriaMet(done, total)}>
    <ListChecks size={12} /><span class="unseen">{app.text.sections.criteria}</span>{done}/{total}
  </span>
{/if}

<style>
  .fact {
    flex: none;
    gap: 3px;
    font-size: 11.5px;
  }
  .unmet {
    color: var(--warn);
  }
  @media (width < 320px) {
    .size {
      display: none;
    }
  }
</style>
