import { relative, sep } from 'node:path';
import { type Checkout, checkoutOf } from '../../git/checkout';
import type { Ledger } from '../../ledger/ledger';
import { showTask } from '../../ledger/show';
import { TaskStore } from '../rounds/task-store';

/** A task, with all that reading its changes needs to know. */
export type ReviewedTask = NonNullable<ReturnType<typeof reviewedTask>>;

export const pathFromTop = ({ top }: Checkout, path: string): string => relative(top, path).split(sep).join('/');

/** Undefined for a ledger that is in no repository. */
export function reviewedTask(ledger: Ledger, slug: string, { home, now }: { home: string; now: () => number }) {
  const { task, archive, body, version } = showTask(ledger, slug);
  const ledgersCheckout = checkoutOf(ledger.root);
  if (!ledgersCheckout) return undefined;
  const kept = new TaskStore(home, ledgersCheckout, ledger.root, slug);
  const isClosed = archive !== undefined;
  return { ledger, ledgersCheckout, task, version, isClosed, listedFiles: body.files, kept, home, now: now() };
}
