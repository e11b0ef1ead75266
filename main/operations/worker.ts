import { claimantOf } from '../agents/sessions/claimant';
import { existingPath } from '../fs/existing-path';
import { headInFiles } from '../git/checkout';
import { headCommit } from '../git/runner';
import { callersCheckout, workplaceOf } from '../git/workplace';
import { SHELL_VARIABLES } from '../hosts/list';
import type { Worker } from '../ledger/changes/claim';
import type { Context } from './define';

function once<T>(compute: () => T): () => T {
  let known: { value: T } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

/** The caller of a change to the ledger at `ledgerRoot`. `namedRoot` is the folder that it gave, if any. */
export function workerFor(ledgerRoot: string, namedRoot: string | undefined, context: Context): Worker {
  const claimant = once(() => (context.caller === 'agent' ? claimantOf(context, SHELL_VARIABLES) : undefined));
  const checkout = once(() => {
    const named = namedRoot ? [existingPath(namedRoot, context.cwd)] : [];
    const own = context.caller === 'panel' ? [] : [claimant()?.cwd ?? context.cwd];
    return callersCheckout(ledgerRoot, [...named, ...own]);
  });
  function commitAt(time?: number): string | undefined {
    const own = checkout();
    if (!own) return undefined;
    return (time === undefined ? undefined : headCommit(own.top, time)) ?? headInFiles(own) ?? headCommit(own.top);
  }
  return {
    claimant,
    place: once(() => workplaceOf(checkout())),
    headCommit: commitAt,
  };
}
