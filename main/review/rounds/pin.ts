// What a task's moves leave in the store. All of it runs outside the ledger's lock.
import { checkoutOf } from '../../git/checkout';
import { workplaceOf, workRootOf } from '../../git/workplace';
import { refusal } from '../../text/refusal';
import { compareCheckout } from '../changes/compare';
import { sizeOf } from '../changes/entry';
import { inOrder } from '../changes/order';
import { openWorkplace, type Reading, readChanges } from '../changes/read';
import type { ReviewedTask } from '../changes/task';
import { EditLog } from '../edits/log';
import { isUnderReview } from '../under-review';
import type { Round } from './task-store';

/** An agent that runs no hooks leaves no other sign that another task did not have the checkout to itself. */
function notePresence({ home, now, ledger, task }: ReviewedTask): void {
  const workRoot = workRootOf(ledger.root, task);
  const checkout = workRoot === undefined ? undefined : checkoutOf(workRoot);
  const editor = { session: task.holder?.session ?? '', root: ledger.root, tasks: [task.slug] };
  if (checkout) EditLog.of(home, checkout).notePresence({ ...editor, isFromLedger: true }, now);
}

/**
 * Notes what is uncommitted as a task is first taken up. One that goes straight to review has no such files to tell
 * apart: whatever is uncommitted may be its work.
 */
export async function recordStart(reviewed: ReviewedTask): Promise<void> {
  const { task, kept, now } = reviewed;
  const workplace = await openWorkplace(reviewed);
  if (!workplace || workplace.isGone) return;
  const subject = { ...workplace.subject, start: 'head', reflog: 'none' } as const;
  const uncommitted = task.state === 'review' ? [] : (await compareCheckout(subject)).pairs;
  notePresence(reviewed);
  kept.writeStart({
    at: now,
    commit: task.startCommit,
    worktree: workplaceOf(workplace.checkout).worktree,
    uncommitted,
    isAtSubmission: task.state === 'review',
  });
  kept.keep('open', now);
}

function roundOf({ at, head, digest, isAttributed, entries, commits, checks }: Reading, number: number): Round {
  return { number, at, head, digest, isAttributed, entries, commits, checks };
}

function pin(reviewed: ReviewedTask, round: Round, state: 'open' | 'closed'): void {
  const { kept, now } = reviewed;
  const { number, digest, checks } = round;
  const files = inOrder(round.entries.map(({ file }) => file).filter(isUnderReview), reviewed);
  const check = checks.findLast(({ outcome }) => outcome === 'failed') ?? checks.at(-1);
  kept.writeRound('latest', round);
  kept.keep(state, now);
  kept.writePinned({
    summary: { round: number, digest, size: sizeOf(files), fileCount: files.length, check },
    files,
    checks,
  });
}

/** Handing in the same changes again, while they wait, is no new round. */
export async function pinRound(reviewed: ReviewedTask): Promise<void> {
  const { kept } = reviewed;
  notePresence(reviewed);
  const waiting = kept.pinned()?.summary;
  const reading = await readChanges(reviewed);
  if (typeof reading === 'string') return;
  const isRepeat = waiting?.digest === reading.digest;
  const last = kept.lastRoundNumber();
  pin(reviewed, roundOf(reading, isRepeat ? last : last + 1), 'open');
}

/** Where git cannot read the checkout, the owner was shown that, and no changes. */
async function readIfPossible(reviewed: ReviewedTask): Promise<Reading | undefined> {
  const reading = await readChanges(reviewed).catch(() => undefined);
  return typeof reading === 'object' ? reading : undefined;
}

/**
 * The changes that a task is closed with. It refuses any but those that the owner saw: the ones that `shown` names, or
 * else the pinned round. A task that has neither is taken as it is.
 */
export async function readUnmoved(reviewed: ReviewedTask, shown: string | undefined): Promise<Reading | undefined> {
  const { task, kept } = reviewed;
  const seen = shown ?? (task.state === 'review' ? kept.pinned()?.summary.digest : undefined);
  if (seen === undefined) return readIfPossible(reviewed);
  const reading = await readChanges(reviewed);
  if (typeof reading === 'string' && shown === undefined) return undefined;
  if (typeof reading === 'string' || reading.digest !== seen) {
    throw refusal(shown === undefined ? 'review.moved-since-submitted' : 'review.moved', { slug: task.slug });
  }
  return reading;
}

/** Makes what a task was closed with its last round. Even if no file has moved, checks may have run since. */
export function pinLastRound(reviewed: ReviewedTask, reading: Reading): void {
  const { kept } = reviewed;
  const last = kept.lastRoundNumber();
  pin(reviewed, roundOf(reading, kept.pinned() ? last : last + 1), 'closed');
}

/** What the owner is sending back: the changes that `shown` names if the files are still so, or else the last round. */
export async function roundSentBack(reviewed: ReviewedTask, shown: string | undefined): Promise<Round | undefined> {
  const { kept } = reviewed;
  const latest = kept.pinned() && kept.round('latest');
  if (shown === undefined || shown === latest?.digest) return latest;
  const reading = await readIfPossible(reviewed);
  return reading?.digest === shown ? roundOf(reading, Math.max(kept.lastRoundNumber(), 1)) : latest;
}
