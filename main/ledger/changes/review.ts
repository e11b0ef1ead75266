import { refusal } from '../../text/refusal';
import { allCompleted, dependentsOf } from '../dependencies';
import type { Draft } from '../draft';
import { quoteDelivery } from '../format/delivery';
import { parseFrontMatter, setKeys, textOf } from '../format/front-matter';
import { type Feedback, feedbackLines } from '../format/progress';
import type { Task } from '../format/task';
import { parseBody } from '../format/task-body';
import { taskPath } from '../layout';
import { assertSound, noSuchTask, requireTask, type TaskReference, versionOf } from '../require-task';
import { type Channel, oneOf, type State, STATES } from '../states';
import { assertNoTwin, completeTask, type Delivered, dropTask } from './close';
import { loggedStates } from './logged-states';
import { addMessage, addProgress, retireBlocker } from './progress';
import { moveDependent, moveTask, release } from './state';

const placeOf = (via: Channel) => (via === 'panel' ? 'the ledger panel' : `the ${via}`);

function requireIn(
  draft: Draft,
  reference: TaskReference,
  state: State,
  action: 'accepted' | 'sent back' | 'answered',
): Task {
  const task = requireTask(draft, reference);
  if (task.state !== state) {
    throw refusal('task.wrong-state-for', { slug: task.slug, state: task.state, expected: state, action });
  }
  return task;
}

export function tellTask(draft: Draft, input: TaskReference & { text: string }, via: Channel): void {
  const { slug } = requireTask(draft, input);
  addMessage(draft, slug, input.text, via);
  draft.record({ kind: 'feedback', slug, via, text: input.text });
}

/** `isSent` says that the owner's words also go to an agent, and so into Progress. */
type OwnersClosing = TaskReference & { isSent?: boolean };

export function acceptTask(
  draft: Draft,
  input: OwnersClosing & { words?: string; request?: string; delivered?: Delivered },
  via: Channel,
) {
  const { slug, files: planned } = requireIn(draft, input, 'review', 'accepted');
  const { delivered } = input;
  const files = delivered?.files.length ? [] : planned;
  if (input.isSent && input.words) addMessage(draft, slug, input.words, via);
  if (input.request) addMessage(draft, slug, input.request, via);
  const when = `from ${placeOf(via)} at ${draft.instant}`;
  const signoff = input.words || `accepted ${when}`;
  return completeTask(draft, { slug, files, delivered, evidence: `owner accepted the task ${when}`, signoff }, via);
}

export function dropAsOwner(draft: Draft, input: OwnersClosing & { reason: string }, via: Channel) {
  const { slug } = requireTask(draft, input);
  const { reason } = input;
  if (input.isSent) addMessage(draft, slug, reason, via);
  const when = `from ${placeOf(via)} at ${draft.instant}`;
  return dropTask(draft, { slug, reason, evidence: `owner dropped the task ${when}`, signoff: `dropped ${when}` }, via);
}

function giveFeedback(draft: Draft, task: Task, feedback: Feedback, state: State) {
  const { slug } = task;
  addProgress(draft, slug, feedbackLines(draft.today, feedback));
  moveTask(draft, task, state);
  setKeys(draft.edit(taskPath(slug)), { feedback_at: draft.instant });
  draft.record({ kind: 'feedback', slug, via: feedback.via, text: feedback.text });
  draft.record({ kind: 'moved', slug, state });
  return { slug, state };
}

export function sendBack(draft: Draft, input: TaskReference & { text: string }, via: Channel) {
  const task = requireIn(draft, input, 'review', 'sent back');
  return giveFeedback(draft, task, { kind: 'sent-back', via, text: input.text }, 'doing');
}

/** The question moves from the Blocker section to Progress, above its answer. */
export function answerTask(draft: Draft, input: TaskReference & { text: string }, via: Channel) {
  const task = requireIn(draft, input, 'blocked', 'answered');
  const file = draft.edit(taskPath(task.slug));
  const question = task.question?.text ?? (parseBody(file.all).blocker || undefined);
  retireBlocker(draft, task.slug);
  if (task.dependsOn.length > 0) setKeys(file, { blocker_cause: 'dependency' });
  const resumed = (task.startCommit ?? task.holder) ? 'doing' : 'todo';
  const state = allCompleted(draft, task.dependsOn) ? resumed : 'blocked';
  return { ...giveFeedback(draft, task, { kind: 'answer', via, text: input.text }, state), question };
}

/** The original plugin and 0.1.0 leave the state on record only in the log. */
function stateDroppedFrom(draft: Draft, { slug, startCommit }: Task): State {
  const front = parseFrontMatter(draft.lines(taskPath(slug, 'archived')) ?? []);
  const recorded = oneOf(STATES, textOf(front, 'dropped_from')) ?? loggedStates(draft, slug)[0];
  return recorded ?? (startCommit ? 'doing' : 'todo');
}

/** Makes the tasks that have not started wait again for one that is open again, and returns their slugs. */
export function blockDependents(draft: Draft, slug: string): string[] {
  const blocked = dependentsOf(draft, slug, 'todo').filter((task) => !task.fault);
  for (const task of blocked) {
    setKeys(draft.edit(taskPath(task.slug)), { blocker_cause: 'dependency' });
    moveDependent(draft, task, 'blocked');
  }
  return blocked.map((task) => task.slug);
}

export function reopenTask(draft: Draft, { slug, version }: TaskReference, via: Channel) {
  assertNoTwin(draft, slug);
  if (draft.has(taskPath(slug))) throw refusal('task.not-closed', { slug });
  const archive = draft.archive(slug);
  if (!archive) throw noSuchTask(draft, slug, 'archived');
  assertSound(draft, archive, 'archived');
  if (version !== undefined && version !== versionOf(draft, slug, 'archived')) {
    throw refusal('task.changed', { slug });
  }

  const state = archive.completed ? 'review' : stateDroppedFrom(draft, archive);
  const file = draft.edit(taskPath(slug, 'archived'));
  quoteDelivery(file, draft.today, draft.language());
  setKeys(file, { archived: undefined, signed_via: undefined, dropped_from: undefined, reopened_at: draft.instant });
  draft.put(taskPath(slug), file);
  draft.put(taskPath(slug, 'archived'), undefined);
  const feedbackAt = textOf(parseFrontMatter(file.all), 'feedback_at');
  moveTask(draft, archive, state);
  if (state !== 'review') setKeys(file, { feedback_at: feedbackAt });
  draft.record({ kind: 'reopened', slug, via });
  draft.record({ kind: 'moved', slug, state });
  // Its predecessors may have been completed while it was closed.
  const isReleased = release(draft, [{ ...archive, state }]).length > 0;

  const blocked = archive.completed ? blockDependents(draft, slug) : [];
  return { slug, state: isReleased ? 'todo' : state, blocked };
}
