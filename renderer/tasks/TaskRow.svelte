<script lang="ts">
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import { overdueAt } from '../../main/workspace/model/stale/deadlines';
  import Handling from '../agents/Handling.svelte';
  import Resume from '../agents/Resume.svelte';
  import PriorityMark from '../components/PriorityMark.svelte';
  import Row from '../components/Row.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { nav } from '../state/nav.svelte';
  import ReviewFacts from './ReviewFacts.svelte';
  import { acceptRow, canAccept, refusals, type TaskItem } from './task-items';

  interface Props {
    item: TaskItem;
    /** For a list that mixes repositories. */
    repoName?: string;
  }
  const { item, repoName }: Props = $props();
  const task = $derived(item.task);
  const t = $derived(app.text);
  const isInReview = $derived(task.state === 'review');

  const summary = $derived.by(() => {
    if (task.reason) return t.fileFault(app.explain(task.reason));
    if (drafts.has(item.key)) return t.draft(drafts.get(item.key));
    if (task.feedback) return (task.feedback.via === 'agent' ? t.relayed : t.you)(task.feedback.text);
    const progress = task.progress && t.records.progress(task.progress);
    if (task.state !== 'blocked') return progress;
    if (task.needsOwner) return task.blocker ?? progress ?? t.waitsForYou;
    const names = task.waitsFor.map(({ label, standing }) =>
      standing === 'open' ? label : `${label} (${t.marks[standing]})`,
    );
    return names.length > 0 ? t.waitsFor(names) : (task.blocker ?? progress);
  });
  const age = $derived(task.state === 'todo' ? '' : app.age(task.state === 'doing' ? task.active : task.since));
  const isOverdue = $derived(overdueAt(task, app.state.settings.waitingHours) <= app.now);
</script>

<Row label={task.label} onclick={() => nav.openTask(task)} failure={refusals.get(item.key)}>
  {#snippet icon()}<StateIcon mark={task.state} needsOwner={task.needsOwner} /><span class="unseen">
      {t.marks[task.state]}
    </span>{/snippet}
  {#snippet aside()}
    <PriorityMark priority={task.priority} />
    {#if !isInReview && task.subtasks.total > 0}<span class="meta ticks">
        {task.subtasks.done}/{task.subtasks.total}
      </span>{/if}
    {#if isOverdue}
      <span class="meta line overdue" title={t.alarms.waiting(age)}>
        <Hourglass size={11} aria-hidden="true" /><span class="unseen">{t.alarms.waiting('')}</span>{age}
      </span>
    {:else if age}<span class="meta age">{age}</span>{/if}
  {/snippet}
  {#snippet below()}
    {#if repoName}<span class="name clip">{repoName}</span>{/if}
    {#if task.needsOwner && !repoName}<span class="needs">{t.needsYou}</span>{/if}
    {#if isInReview}<ReviewFacts {task} />{/if}
    {#if task.branch}<span class="tag">{task.branch}</span>{/if}
    <Handling {task} />
    {#if summary}<span class={['clip grow', { needs: task.fault, question: task.needsOwner && repoName }]}>
        {summary}
      </span>{/if}
  {/snippet}
  {#snippet actions()}
    <Resume {task} />
    {#if canAccept(task)}
      <button
        class="button decisive"
        data-subject={task.version}
        aria-label="{t.accept}: {task.label}"
        onclick={() => acceptRow(task)}
      >
        {t.accept}
      </button>
    {/if}
  {/snippet}
</Row>

<style>
  .needs {
    flex: none;
    color: var(--blocked);
  }
  .needs.clip {
    flex: 1;
  }
  /* In the Inbox a question has a line of its own, as an agent's has. */
  :global(.below):has(> .question) {
    flex-wrap: wrap;
    row-gap: 1px;
  }
  .question {
    flex-basis: 100%;
    color: var(--text);
  }
  /* A review's facts come first. Whatever has no room after them wraps out of sight, and is not cut in half. */
  :global(.row .below:has(> .fact)) {
    position: relative;
    flex-wrap: wrap;
    gap: 20px 8px;
    height: 1lh;
    overflow: clip;

    .name {
      flex: 100 1 22%;
      max-width: max-content;
    }
    .grow {
      flex-basis: 60px;
    }
  }
  .overdue {
    gap: 2px;
    color: var(--warn);
  }
  .age {
    min-width: 20px;
    text-align: end;
  }

  @media (width < 320px) {
    .ticks {
      display: none;
    }
  }
</style>
