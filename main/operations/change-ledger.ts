import { headCommit } from '../git/runner';
import type { HeadCommit } from '../ledger/changes/state';
import type { Draft } from '../ledger/draft';
import { openTaskLedger, type TaskAddress } from '../ledger/find';
import type { Ledger } from '../ledger/ledger';
import { changeLedger } from '../ledger/write';
import type { Context } from './define';

/** The reply to a change of a ledger: what the change itself gives, the root, and a sentence. */
export type Changed<Outcome = unknown> = Outcome & { root: string; message: string };

type Change<T> = (draft: Draft, head: HeadCommit) => T;

/** Makes one change, and reports the files that it wrote. */
export async function writeLedger<T extends object>(ledger: Ledger, context: Context, change: Change<T>) {
  const { root } = ledger;
  const { draft, outcome } = await changeLedger(ledger, context, (draft) => ({
    draft,
    outcome: change(draft, () => headCommit(root)),
  }));
  const { changes, append } = draft.finish();
  const paths = [...changes, ...(append ? [append] : [])].map(({ path }) => path);
  await context.onWritten?.({ kind: 'ledger', root, paths });
  return { root, ...outcome };
}

/** The same, for the ledger that `input.root` leads to, or the place in it where the task `input.slug` lives. */
export async function change<T extends object>(input: TaskAddress, context: Context, work: Change<T>) {
  return writeLedger(await openTaskLedger(input, context), context, work);
}

/** A sentence about some tasks, or nothing when there are none. */
export function naming(slugs: string[], lead: string): string {
  if (slugs.length === 0) return '';
  const more = slugs.length > 10 ? ` and ${slugs.length - 10} more` : '';
  return ` ${lead}: ${slugs.slice(0, 10).join(', ')}${more}.`;
}
