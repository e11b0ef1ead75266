<script lang="ts">
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import Checklist from './Checklist.svelte';
  import Checks from './Checks.svelte';
  import type { OpenTask } from './open-task.svelte';

  const CRITERIA_AT_FIRST = 3;

  interface Props {
    task: TaskDetail;
    open: OpenTask;
    ondetails: () => void;
  }
  const { task, open, ondetails }: Props = $props();
  const t = $derived(app.text.verdict);
  const changes = $derived(open.review.changes);

  /** What the agent said since it was last sent back: its submission, or else its latest note. */
  const summary = $derived.by(() => {
    const { progress } = task.body;
    const thisRound = progress.slice(progress.findLastIndex(({ feedback }) => feedback?.kind === 'sent-back') + 1);
    const entry =
      thisRound.findLast(({ isSubmission }) => isSubmission) ?? thisRound.findLast(({ feedback }) => !feedback);
    return entry && app.text.records.progress(entry.text);
  });

  const failures = $derived(changes?.checks.filter(({ outcome }) => outcome === 'failed').length ?? 0);

  let showsAll = $state(false);
  let wholeHeight = $state(0);
  let shownHeight = $state(0);
</script>

<section class="stack card" aria-label={t.submission}>
  <div class="stack summary">
    <div class="line">
      <h3 class="meta">{t.submission}</h3>
      <span class="meta clip grow">
        <!-- Long criteria push the checks out of a small window, and the summary may claim that they passed. -->
        {#if failures > 0}<span class="failed">{t.checksFailed(failures)}</span>{/if}
        {changes && changes.round > 1 ? t.round(changes.round) : ''}
      </span>
      <button class="link" onclick={ondetails}>{t.details}</button>
    </div>
    {#if summary}
      <div class={{ short: !showsAll }} bind:clientHeight={shownHeight}>
        <div bind:clientHeight={wholeHeight}><Verbatim text={summary} /></div>
      </div>
      {#if wholeHeight > shownHeight + 1}
        <button class="link" onclick={() => (showsAll = true)}>{t.showAll}</button>
      {/if}
    {:else}
      <p class="muted">{t.noSummary}</p>
    {/if}
  </div>
  <div class="evidence">
    <Checklist {task} {open} list="criteria" most={CRITERIA_AT_FIRST} />
    {#if changes}<Checks checks={changes.checks} />{/if}
  </div>
  {#if changes?.hasLanded}<p class="landed">{app.text.landing.alreadyLanded}</p>{/if}
  {#if changes?.hasMovedSinceSubmission && !task.closed}<p class="moved">{t.movedSinceSubmission}</p>{/if}
</section>

<style>
  section {
    gap: 8px;
  }
  .summary {
    gap: 2px;
  }
  .evidence {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr));
    gap: 8px 28px;
  }
  .short {
    max-height: 3lh;
    overflow: hidden;
  }
  .link {
    flex: none;
    font-size: 11.5px;
  }
  .failed {
    margin-right: 4px;
    color: var(--blocked);
    font-weight: 500;
  }
  .landed {
    color: var(--good);
    font-size: 12px;
  }
  .moved {
    color: var(--warn);
    font-size: 12px;
  }
</style>
