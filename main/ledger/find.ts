import { statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { existingPath } from '../fs/existing-path';
import { realPath, upwardFrom } from '../fs/paths';
import { refusal } from '../text/refusal';
import type { Ledger } from './ledger';
import { ledgerIn, newLedgerIn } from './locate';
import { checkoutAt, mainCheckoutOf } from '../git/checkout';
import { rememberUse } from '../repos/recent';
import { requireSettings } from '../settings/settings';
import type { Caller } from '../settings/caller';

type Place = Pick<Caller, 'caller' | 'cwd' | 'env' | 'home'>;

const pinnedRoot = (home: string) => requireSettings(home, ['pinnedRoot']).pinnedRoot;

/** The nearest ledger at or above a folder. A linked worktree with none uses its main checkout's. */
export function searchUpward(start: string): Ledger | undefined {
  for (const folder of upwardFrom(start)) {
    const ledger = ledgerIn(folder);
    if (ledger) return ledger;
    const checkout = checkoutAt(folder);
    const main = checkout && mainCheckoutOf(checkout);
    if (main) return searchUpward(join(main, relative(folder, start)));
  }
  return undefined;
}

/** In order: the argument, the configured root, the working folder, `TODO_ROOT`. The panel names its root exactly. */
export function findLedger(root: string | undefined, { caller, cwd, env, home }: Place): Ledger | undefined {
  if (caller === 'panel') return root ? ledgerIn(root) : undefined;
  const chosen = root || pinnedRoot(home);
  if (chosen) return searchUpward(existingPath(chosen, cwd));
  return searchUpward(realPath(cwd)) ?? (env.TODO_ROOT ? searchUpward(existingPath(env.TODO_ROOT, cwd)) : undefined);
}

/** Also lists the repository as recent. */
export async function openLedger(root: string | undefined, context: Place): Promise<Ledger> {
  const ledger = findLedger(root, context);
  if (!ledger) {
    const start = resolve(context.cwd, root || pinnedRoot(context.home));
    throw refusal('input.no-ledger', { path: start });
  }
  if (context.caller !== 'panel') await rememberUse(context.home, ledger.root);
  return ledger;
}

/** Where `init` works: in the folder named, with no search. */
export function ledgerToCreate(root: string | undefined, { cwd, env, home }: Place): Ledger {
  const folder = existingPath(root || pinnedRoot(home) || (ledgerIn(cwd) ? '' : (env.TODO_ROOT ?? '')), cwd);
  if (!statSync(folder).isDirectory()) throw refusal('input.not-a-folder', { path: folder });
  return ledgerIn(folder) ?? newLedgerIn(folder);
}
