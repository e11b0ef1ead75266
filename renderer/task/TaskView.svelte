<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import FileQuestion from '@lucide/svelte/icons/file-question-mark';
  import { untrack } from 'svelte';
  import type { TaskAddress } from '../../main/desktop/panel-types';
  import Handling from '../agents/Handling.svelte';
  import Resume from '../agents/Resume.svelte';
  import Comment from '../comments/Comment.svelte';
  import CommentedChanges from '../comments/CommentedChanges.svelte';
  import { commentDrafts } from '../comments/drafts.svelte';
  import Banner from '../components/Banner.svelte';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import PriorityMark from '../components/PriorityMark.svelte';
  import Reading from '../components/Reading.svelte';
  import ReplyBox from '../components/ReplyBox.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { keysOf } from '../components/option';
  import SourceLink from '../import/SourceLink.svelte';
  import Start from '../start/Start.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { nav } from '../state/nav.svelte';
  import { taskKey } from '../state/route';
  import Composer from './Composer.svelte';
  import Delivery from './Delivery.svelte';
  import { OpenTask } from './open-task.svelte';
  import Submission from './Submission.svelte';
  import { choosePriority, chooseState, taskCommands } from './task-commands';
  import TaskBody from './TaskBody.svelte';
  import TaskTitle from './TaskTitle.svelte';

  interface Props {
    address: TaskAddress;
  }
  const { address }: Props = $props();
  const t = $derived(app.text);

  const open = new OpenTask(untrack(() => address));
  const task = $derived(open.task);
  const mark = $derived.by(() => {
    if (!task?.closed) return task?.state;
    return task.closed.completed ? 'completed' : 'dropped';
  });
  const isSubmitted = $derived(task?.state === 'review' || task?.closed?.completed === true);
  let changes = $state<ReturnType<typeof CommentedChanges>>();
  let details = $state<HTMLElement>();

  function showMoved(): undefined {
    changes?.show(open.review.moved?.[0]);
    open.review.acknowledge();
  }

  const showMenu = () => dialogs.choose('menu', { title: t.taskActions, options: taskCommands(open) });
  useKeys(() => ({
    ...keysOf(taskCommands(open)),
    '.': showMenu,
  }));
</script>

<Bar onback={() => nav.back()}>
  <span class="meta clip grow">{app.repo(open.address.repo)?.name} / {open.address.slug}</span>
  {#if task?.branch}<span class="tag">{task.branch}</span>{/if}
  {#if task}<IconButton icon={Ellipsis} label={t.taskActions} onclick={showMenu} />{/if}
</Bar>
{#if task}
  {#if task.fault}
    <Banner tone="blocked" message={t.fileFault(app.explain(task.fault))} />
  {:else if open.review.moved}
    <Banner message={t.verdict.moved(open.review.moved)} action={t.verdict.show} onaction={showMoved} />
  {:else if open.hasChanged}
    <Banner message={t.changedWhileOpen} action={t.seen} onaction={() => open.acknowledge()} />
  {/if}
  <Reading title={task.label} subtitle={task.title === task.label ? undefined : task.title}>
    {#snippet heading(words)}<TaskTitle {task} {open}>{@render words()}</TaskTitle>{/snippet}
    {#snippet facts()}
      {#if mark}
        <button class="button" disabled={!!task.closed} onclick={() => chooseState(open)}>
          <StateIcon {mark} size={12} needsOwner={task.row?.needsOwner} />{t.marks[mark]}
        </button>
      {/if}
      {#if task.row}
        <button
          class="button"
          aria-label={t.priorityIs(t.priorities[task.row.priority])}
          onclick={() => choosePriority(open)}
        >
          <PriorityMark priority={task.row.priority} />{t.priorities[task.row.priority]}
        </button>
      {/if}
      <span class="meta">{task.closed ? app.ago(task.closed.at || undefined) : app.age(task.row?.since)}</span>
      {#if task.row}<Handling task={task.row} isFull /><Resume task={task.row} />{/if}
      <Start {open} />
    {/snippet}
    {#if task.source}<SourceLink root={task.root} source={task.source} />{/if}
    {#if task.closed}<Delivery {task} closed={task.closed} />{/if}
    {#if isSubmitted}
      <Submission {task} {open} ondetails={() => details?.scrollIntoView()} />
    {:else}
      <TaskBody {task} {open} hasCriteria />
    {/if}
    <CommentedChanges bind:this={changes} {task} review={open.review} />
    {#if isSubmitted}<div bind:this={details}><TaskBody {task} {open} hasCriteria={false} /></div>{/if}
  </Reading>
{:else if open.failure}
  <Empty icon={FileQuestion} title={t.taskGone} body={open.failure} />
  {const key = taskKey(open.address)}
  {#if commentDrafts.all(key).length > 0}
    <div class="scroll stack unsent">
      {#each commentDrafts.all(key) as comment (comment.id)}<Comment task={key} {comment} displaced={t.unsent} />{/each}
    </div>
  {/if}
{/if}
{#if task && !task.fault}
  <Composer {task} {open} onshowmoved={showMoved} />
{:else if (task ?? open.failure) && drafts.has(taskKey(open.address))}
  <ReplyBox draftKey={taskKey(open.address)} actions={[]} />
{/if}

<style>
  .unsent {
    padding: var(--gutter);
  }
  .button {
    height: 24px;
    padding: 0 8px;
  }
  .button:disabled {
    opacity: 1;
  }
</style>
