<script lang="ts">
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import type { Scope } from '../../main/review/types';
  import ReviewDiff from '../diff/ReviewDiff.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';

  interface Props {
    task: TaskDetail;
  }
  const { task }: Props = $props();

  let scope = $state<Scope>('since-review');
  const loaded = live(
    'panel.work',
    () => ({ root: task.root, slug: task.slug, scope }),
    () => task.version,
    () => app.visits,
  );
</script>

{#if loaded.latest}
  <ReviewDiff {task} review={loaded.latest} onscope={(chosen) => (scope = chosen)} />
{:else if loaded.failure}
  <p class="failure">{loaded.problem}</p>
{/if}
