import { refusal } from '../../text/refusal';
import { allCompleted, openPredecessors, waitsOnPredecessors } from '../dependencies';
import type { Draft } from '../draft';
import { setKeys } from '../format/front-matter';
import { holderKeys } from '../format/holder';
import type { Task } from '../format/task';
import { taskPath } from '../layout';
import { requireTask, type TaskReference } from '../require-task';
import type { BlockerCause, State } from '../states';
import { assertNotHeld, recordClaim, type Worker } from './claim';
import { retireBlocker } from './progress';

export interface StateChange extends TaskReference {
  state: State;
  from?: State;
  blocker_cause?: BlockerCause;
  /** A move to `doing` or `review` claims the task. This makes another move do so too. */
  claims?: boolean;
}

/** Every way into review passes through here: a move, a task that is added in that state, and a reopening. */
export function enterReview(draft: Draft, slug: string): void {
  setKeys(draft.edit(taskPath(slug)), { feedback_at: undefined });
  draft.submitted.add(slug);
}

function withdrawQuestion(draft: Draft, { slug, dependsOn }: Task): void {
  retireBlocker(draft, slug);
  setKeys(draft.edit(taskPath(slug)), { blocker_cause: dependsOn.length > 0 ? 'dependency' : undefined });
}

export function moveTask(draft: Draft, task: Task, state: State): void {
  const file = draft.edit(taskPath(task.slug));
  // Repeating a state must not restart the clock that finds stalled and waiting tasks.
  if (task.state !== state) setKeys(file, { status: state, updated: draft.today, status_at: draft.instant });
  // A task that the owner was asked to review is not an agent's to remove.
  if (task.state === 'review' && state !== 'review') setKeys(file, { left_review_at: draft.instant });
  if (!task.feedback) setKeys(file, { feedback_at: undefined });
  if (task.state !== 'review' || state !== 'review') setKeys(file, { submitted_at: undefined });
  if (task.question && state !== 'blocked') withdrawQuestion(draft, task);
  if (state === 'todo') setKeys(file, holderKeys(undefined));
  if (state === 'review') enterReview(draft, task.slug);
}

/** Moves a task because of its predecessors. */
export function moveDependent(draft: Draft, task: Task, state: 'todo' | 'blocked'): void {
  moveTask(draft, task, state);
  draft.record({ kind: 'followed', slug: task.slug, state });
}

/** Moves those of the tasks whose predecessors are now all completed to `todo`, and returns their slugs. */
export function release(draft: Draft, tasks: Task[]): string[] {
  const ready = tasks.filter((task) => !task.fault && waitsOnPredecessors(task) && allCompleted(draft, task.dependsOn));
  for (const task of ready) moveDependent(draft, task, 'todo');
  return ready.map((task) => task.slug);
}

function causeAfter(draft: Draft, task: Task, { state, blocker_cause: asked }: StateChange): BlockerCause | undefined {
  const hasUnfinished = !allCompleted(draft, task.dependsOn);
  if (asked === 'dependency' && (task.dependsOn.length === 0 || (state === 'blocked' && !hasUnfinished))) {
    throw refusal('dependency.none-unfinished', { slug: task.slug });
  }
  if (asked || state !== 'blocked' || task.dependsOn.length === 0) return asked ?? task.blockerCause;
  return hasUnfinished ? (task.blockerCause ?? 'dependency') : 'manual';
}

export function setState(draft: Draft, change: StateChange, worker: Worker) {
  const { slug, state, from } = change;
  const task = requireTask(draft, change, true);
  if (from && task.state !== from) {
    throw refusal('task.not-in-state', { slug, state: task.state, expected: from });
  }
  const isStart = state === 'doing';
  assertNotHeld(task, worker, isStart);
  const cause = causeAfter(draft, task, change);
  moveTask(draft, task, state);
  const file = draft.edit(taskPath(slug));
  if (cause !== task.blockerCause) setKeys(file, { blocker_cause: cause });
  const takesUp = isStart || change.claims === true;
  if (takesUp || state === 'review') recordClaim(draft, task, worker, isStart);
  if (!task.startCommit) {
    const wasWorkedOn = task.state === 'doing' || task.state === 'review';
    // Work that is handed in with no start was done, and perhaps committed, since the task last moved.
    if (state === 'review') setKeys(file, { start_commit: worker.headCommit(task.statusAt) });
    // A task that has been worked on before would get a start that hides that work.
    else if (takesUp && !wasWorkedOn) setKeys(file, { start_commit: worker.headCommit() });
    if (!wasWorkedOn && (takesUp || state === 'review')) draft.started.add(slug);
  }
  draft.record({ kind: 'moved', slug, state });
  const open = state === 'blocked' || state === 'todo' ? [] : openPredecessors(draft, task.dependsOn);
  return { slug, state, previous: task.state, openPredecessors: open };
}
