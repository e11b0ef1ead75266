import type { Worker } from '../ledger/changes/claim';
import type { Draft } from '../ledger/draft';
import { openTaskLedger, type TaskAddress } from '../ledger/find';
import type { Ledger } from '../ledger/ledger';
import { changeLedger } from '../ledger/write';
import { followMoves } from '../review/rounds/follow-moves';
import { unlessFailed } from '../text/refusal';
import type { Context } from './define';
import { noteAuthors } from './note-authors';
import { workerFor } from './worker';

/** The reply to a change of a ledger: what the change itself gives, the root, and a sentence. */
export type Changed<Outcome = unknown> = Outcome & { root: string; message: string };

type Change<T> = (draft: Draft, worker: Worker) => T;

/** Makes one change, and reports the files that it wrote. `namedRoot` is the folder that the caller gave. */
export async function writeLedger<T extends object>(
  ledger: Ledger,
  context: Context,
  change: Change<T>,
  namedRoot?: string,
) {
  const { root } = ledger;
  const worker = workerFor(root, namedRoot, context);
  const { draft, outcome } = await changeLedger(ledger, context, (draft) => ({
    draft,
    outcome: change(draft, worker),
  }));
  // The change is made, and stands even where a sandbox or a full disk keeps the store from following it.
  unlessFailed(() => noteAuthors(draft, context));
  await followMoves(draft, context).catch(() => undefined);
  const { changes, append } = draft.finish();
  const paths = [...changes, ...(append ? [append] : [])].map(({ path }) => path);
  await context.onWritten?.({ kind: 'ledger', root, paths });
  return { root, ...outcome };
}

/** The same, for the ledger that `input.root` leads to, or the place in it where the task `input.slug` lives. */
export async function change<T extends object>(input: TaskAddress, context: Context, work: Change<T>) {
  return writeLedger(await openTaskLedger(input, context), context, work, input.root);
}

export const STILL_OPEN = 'Predecessors still open';

/** A sentence about some tasks, or nothing when there are none. */
export function naming(slugs: string[], lead: string): string {
  if (slugs.length === 0) return '';
  const more = slugs.length > 10 ? ` and ${slugs.length - 10} more` : '';
  return ` ${lead}: ${slugs.slice(0, 10).join(', ')}${more}.`;
}
