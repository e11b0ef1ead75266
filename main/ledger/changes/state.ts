import { refusal } from '../../text/refusal';
import { allCompleted, openPredecessors, waitsOnPredecessors } from '../dependencies';
import type { Draft } from '../draft';
import { setKeys } from '../format/front-matter';
import type { Task } from '../format/task';
import { taskPath } from '../layout';
import { requireTask, type TaskReference } from '../require-task';
import type { BlockerCause, State } from '../states';

export interface StateChange extends TaskReference {
  state: State;
  from?: State;
  blocker_cause?: BlockerCause;
}

/** Asked only when a task first enters `doing`, because it runs git. */
export type HeadCommit = () => string | undefined;

export function moveTask(draft: Draft, task: Task, state: State): void {
  const file = draft.edit(taskPath(task.slug));
  // Repeating a state must not restart the clock that finds stalled and waiting tasks.
  if (task.state !== state) setKeys(file, { status: state, updated: draft.today, status_at: draft.instant });
  // A task that the owner was asked to review is not an agent's to remove.
  if (task.state === 'review' && state !== 'review') setKeys(file, { left_review_at: draft.instant });
  if (state === 'review' || !task.feedback) setKeys(file, { feedback_at: undefined });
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

export function setState(draft: Draft, change: StateChange, headCommit: HeadCommit) {
  const { slug, state, from } = change;
  const task = requireTask(draft, change, true);
  if (from && task.state !== from) {
    throw refusal('task.not-in-state', { slug, state: task.state, expected: from });
  }
  const cause = causeAfter(draft, task, change);
  moveTask(draft, task, state);
  const file = draft.edit(taskPath(slug));
  if (cause !== task.blockerCause) setKeys(file, { blocker_cause: cause });
  // A task that has been worked on before would get a start that hides that work.
  const isFirstStart = state === 'doing' && !task.startCommit && task.state !== 'doing' && task.state !== 'review';
  if (isFirstStart) setKeys(file, { start_commit: headCommit() });
  draft.record({ kind: 'moved', slug, state });
  const open = state === 'blocked' || state === 'todo' ? [] : openPredecessors(draft, task.dependsOn);
  return { slug, state, previous: task.state, openPredecessors: open };
}
