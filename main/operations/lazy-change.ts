import type { LedgerChange } from './change-ledger';
import type { Context } from './define';

/** Loads the writing code, and runs one change on the ledger that `input.root` leads to. */
export async function change<T extends object>(input: { root?: string }, context: Context, work: LedgerChange<T>) {
  const { changeLedgerAt } = await import('./change-ledger');
  return changeLedgerAt(input.root, context, work);
}

/** A sentence about some tasks, or nothing when there are none. */
export function naming(slugs: string[], lead: string): string {
  if (slugs.length === 0) return '';
  const more = slugs.length > 10 ? ` and ${slugs.length - 10} more` : '';
  return ` ${lead}: ${slugs.slice(0, 10).join(', ')}${more}.`;
}
