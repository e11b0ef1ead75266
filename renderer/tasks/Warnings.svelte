<script lang="ts">
  import type { RepoSummary, RepoView } from '../../main/desktop/panel-types';
  import Banner from '../components/Banner.svelte';
  import { chooseRemedy } from '../inbox/stale-commands';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { live } from '../state/live.svelte';
  import { staleText } from './stale-text';
  import Uncommitted from './Uncommitted.svelte';

  interface Props {
    repo: RepoSummary;
    view: RepoView;
  }
  const { repo, view }: Props = $props();
  const t = $derived(app.text);

  const uncommitted = live(
    'panel.uncommitted',
    () => (view.worktrees.length > 0 ? { root: repo.root } : undefined),
    () => repo.revision,
  );
  // Only a sign-off in a worktree goes when that is removed. The list of closed tasks marks the others.
  const atRisk = $derived(uncommitted.value?.filter(({ root }) => root !== repo.root) ?? []);
  const problem = $derived(view.firstProblem);
  const stale = $derived(view.stale[0]);
</script>

{#if problem}
  <Banner
    tone="blocked"
    message={t.disagreement(
      `${problem.file && `${problem.file}:${problem.line} `}${app.explain(problem.reason)}`,
      repo.problemCount - 1,
    )}
    action={t.repairEllipsis}
    onaction={() => dialogs.open('repair', { root: problem.root })}
  />
{:else if stale}
  <Banner
    message={staleText(stale, view.staleCount - 1)}
    action={t.alarms.resolveEllipsis}
    onaction={() => chooseRemedy(stale)}
  />
{/if}
<Uncommitted signoffs={atRisk} oncommitted={uncommitted.reload} />
