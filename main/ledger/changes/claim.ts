import type { Workplace } from '../../git/workplace';
import { inEnglish, type Message, message } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Draft } from '../draft';
import { setKeys } from '../format/front-matter';
import { type Holder, holderKeys } from '../format/holder';
import { noteLines } from '../format/progress';
import type { Task } from '../format/task';
import { taskPath } from '../layout';
import { addProgress } from './progress';

/** An agent's session, as far as claims are concerned. */
export interface Claimant {
  holder: Holder;
  /** It is known only by the program that runs it, which may run other agents in other checkouts. */
  isAnonymous: boolean;
  /** Whether a task's holder is another session that still lives. */
  isRival: (holder: Holder) => boolean;
}

/** Whoever makes a change. Each of these reads files or runs git, so it is asked only by a change that needs it. */
export interface Worker {
  /** Undefined for the owner, who holds no task and is never refused. */
  claimant: () => Claimant | undefined;
  place: () => Workplace;
  /** With a time, the commit that HEAD was at then, if git remembers. */
  headCommit: (time?: number) => string | undefined;
}

function naming({ host, session }: Holder, branch: string | undefined): Message {
  return message('task.holder', { host, session, branch });
}

function rivalFor(task: Task, worker: Worker, isStart: boolean): Holder | undefined {
  const { holder } = task;
  const claimant = holder && worker.claimant();
  if (!holder || !claimant) return undefined;
  if (holder.session !== claimant.holder.session) return claimant.isRival(holder) ? holder : undefined;
  return isStart && claimant.isAnonymous && task.worktree !== worker.place().worktree ? holder : undefined;
}

/** Refuses a task that another live session holds. `isStart` is for a move to `doing`. */
export function assertNotHeld(task: Task, worker: Worker, isStart = false): void {
  const rival = rivalFor(task, worker, isStart);
  if (!rival) return;
  const { slug, branch } = task;
  throw new Refusal(message('task.held', { slug, holder: naming(rival, branch) }), { holder: rival, branch });
}

function noteHandOver(draft: Draft, slug: string, text: string): void {
  addProgress(draft, slug, noteLines(draft.today, text));
  draft.record({ kind: 'note', slug, text });
}

/** Gives a task to the caller, whoever holds it. Taking it from a live session is noted in the task and in the log. */
export function takeOver(draft: Draft, task: Task, worker: Worker): Holder | undefined {
  const rival = rivalFor(task, worker, true);
  const claimant = worker.claimant();
  if (!rival || !claimant) return undefined;
  const { slug } = task;
  const place = worker.place();
  const from = inEnglish(naming(rival, task.branch));
  noteHandOver(draft, slug, `Taken over from ${from} by ${inEnglish(naming(claimant.holder, place.branch))}.`);
  setKeys(draft.edit(taskPath(slug)), { ...holderKeys(claimant.holder), ...place });
  return rival;
}

/**
 * A task stays with its linked worktree until it is started somewhere else. Its holder may call from the main checkout
 * only because its tools run there, or submit it after moving on to another worktree.
 */
function isMovedHere(task: Task, place: Workplace, claimant: Claimant, isStart: boolean): boolean {
  if (task.worktree === undefined || task.worktree === place.worktree) return true;
  return isStart && (place.worktree !== undefined || task.holder?.session !== claimant.holder.session);
}

/** Records who holds a task and where it is worked on. `task` is as it was before this change moved it. */
export function recordClaim(draft: Draft, task: Task, worker: Worker, isStart: boolean): void {
  const file = draft.edit(taskPath(task.slug));
  const claimant = worker.claimant();
  const place = worker.place();
  const isHere = claimant ? isMovedHere(task, place, claimant, isStart) : task.branch === undefined;
  // The task names one branch, so without this note nothing would lead to the work that another session left.
  const isLeftElsewhere = isHere && task.branch !== undefined && task.branch !== place.branch;
  if (isLeftElsewhere && claimant && task.holder && task.holder.session !== claimant.holder.session) {
    noteHandOver(
      draft,
      task.slug,
      `Taken up from ${inEnglish(naming(task.holder, task.branch))}. Earlier work may be on that branch.`,
    );
  }
  if (isHere) setKeys(file, { ...place });
  // For the owner, this clears a holder that the original plugin left on a task in `todo`.
  setKeys(file, holderKeys(claimant?.holder ?? task.holder));
}
