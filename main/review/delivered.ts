import type { Delivered } from '../ledger/changes/close';
import { unlessFailed } from '../text/refusal';
import { isOpen } from './changes/entry';
import { inOrder } from './changes/order';
import type { Reading } from './changes/read';
import type { ReviewedTask } from './changes/task';
import { pinLastRound, readUnmoved } from './rounds/pin';
import type { Check } from './types';

/** A check is given by its name alone, because its arguments may hold a secret and the ledger is committed. */
function checkLine({ name, outcome, editedSince }: Check): string {
  return `\`${name}\`: ${outcome}${editedSince ? ', edited since' : ''}`;
}

/** What the delivery record says of a task's changes. */
function deliveredBy(reviewed: ReviewedTask, { entries, isAttributed, checks }: Reading): Delivered {
  const files = inOrder(entries.map(({ file }) => file).filter(isOpen), reviewed);
  return { files: files.map(({ path }) => path), isAttributed, checks: checks.map(checkLine) };
}

/**
 * Every way of completing a task goes through here, so that none takes changes that have moved, and each keeps what it
 * took. `shown` names the changes that the owner saw, and `close` writes the ledger.
 */
export async function deliver<T>(
  reviewed: ReviewedTask | undefined,
  shown: string | undefined,
  close: (delivered?: Delivered) => Promise<T>,
): Promise<T> {
  const reading = reviewed && !reviewed.isClosed ? await readUnmoved(reviewed, shown) : undefined;
  if (!reviewed || !reading) return close();
  const closed = await close(deliveredBy(reviewed, reading));
  // The task is closed, also where a sandbox or a full disk keeps the round from being stored.
  unlessFailed(() => pinLastRound(reviewed, reading));
  return closed;
}
