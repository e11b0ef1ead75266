import * as changes from '../ledger/changes';
import type { HeadCommit } from '../ledger/changes/state';
import type { Draft } from '../ledger/draft';
import { headCommit } from '../git/runner';
import { rememberUse } from '../repos/recent';
import type { Context } from './define';
import { ledgerToCreate, openLedger } from '../ledger/find';

export type LedgerChange<T> = (draft: Draft, tools: typeof changes, head: HeadCommit) => T;

export async function changeLedgerAt<T extends object>(
  root: string | undefined,
  context: Context,
  change: LedgerChange<T>,
) {
  const ledger = await openLedger(root, context);
  const result = await changes.changeLedger(ledger, context, (draft) =>
    change(draft, changes, () => headCommit(ledger.root)),
  );
  await context.workspace?.refresh(ledger.root);
  return { root: ledger.root, ...result };
}

export async function createLedger(
  input: Parameters<typeof changes.initLedger>[1] & { root?: string },
  context: Context,
) {
  const ledger = ledgerToCreate(input.root, context);
  const { created } = await changes.changeLedger(ledger, context, (draft) => changes.initLedger(draft, input));
  await rememberUse(context.home, ledger.root);
  await context.workspace?.refresh(ledger.root);
  const message = created ? `Created a ledger in ${ledger.folder}.` : `${ledger.folder} is already a ledger.`;
  return { root: ledger.root, created, message };
}
