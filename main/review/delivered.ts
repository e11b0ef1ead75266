import { sessionOn } from '../agents/messages/routing';
import { repositoryRoot } from '../git/checkout';
import type { Delivered } from '../ledger/changes/close';
import { sharedLedgerIn } from '../ledger/shared';
import { unlessFailed } from '../text/refusal';
import { isUnderReview } from './under-review';
import { inOrder } from './changes/order';
import type { Reading } from './changes/read';
import type { ReviewedTask } from './changes/task';
import { type Accepted, forgetLanding, recordAccepted } from './landing/records';
import { pinLastRound, readUnmoved } from './rounds/pin';
import type { Check } from './types';

/** A check is given by its name alone, because its arguments may hold a secret and the ledger is committed. */
function checkLine({ name, outcome, editedSince }: Check): string {
  return `\`${name}\`: ${outcome}${editedSince ? ', edited since' : ''}`;
}

/** What the delivery record says of a task's changes. */
function deliveredBy(reviewed: ReviewedTask, { entries, isAttributed, checks }: Reading): Delivered {
  const files = inOrder(entries.map(({ file }) => file).filter(isUnderReview), reviewed);
  return { files: files.map(({ path }) => path), isAttributed, checks: checks.map(checkLine) };
}

/** Undefined for a task with no changes, and for one that was done on another machine: there is nothing to follow. */
function workToLand(reviewed: ReviewedTask, { entries }: Reading): Accepted | undefined {
  const { ledger, task, kept, home, now } = reviewed;
  if (!entries.some(({ file }) => isUnderReview(file)) || !(kept.pinned() ?? kept.start())) return undefined;
  const { root } = ledger;
  const { slug, label, branch, worktree, startCommit } = task;
  const session = sessionOn(ledger, task, sharedLedgerIn(root)?.root ?? root, home, now);
  return { repo: repositoryRoot(root), root, slug, label, branch, worktree, startCommit, session, acceptedAt: now };
}

/**
 * Every way of completing a task goes through here, so that none takes changes that have moved, and each keeps what it
 * took. `shown` names the changes that the owner saw, and `close` writes the ledger. It is given the changes that
 * are to land, if there are any.
 */
export async function deliver<T>(
  reviewed: ReviewedTask | undefined,
  shown: string | undefined,
  close: (delivered?: Delivered, toLand?: Reading) => Promise<T>,
): Promise<T> {
  const reading = reviewed && !reviewed.isClosed ? await readUnmoved(reviewed, shown) : undefined;
  if (!reviewed || !reading) return close();
  const accepted = workToLand(reviewed, reading);
  const closed = await close(deliveredBy(reviewed, reading), accepted && reading);
  // The task is closed, also where a sandbox or a full disk keeps the round from being stored.
  unlessFailed(() => {
    forgetLanding(reviewed.home, repositoryRoot(reviewed.ledger.root), reviewed.task.slug);
    pinLastRound(reviewed, reading);
    if (accepted) recordAccepted(reviewed.home, accepted);
  });
  return closed;
}
