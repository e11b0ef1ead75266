import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { existingPath } from '../fs/existing-path';
import { isInside, realPath, upwardFrom } from '../fs/paths';
import { refusal } from '../text/refusal';
import type { Ledger } from './ledger';
import { ledgerIn, newLedgerIn } from './locate';
import { Checkouts, sharedLedgerIn } from './shared';
import { rememberUse } from '../repos/recent';
import { requireSettings } from '../settings/settings';
import type { Caller } from '../settings/caller';

type Place = Pick<Caller, 'caller' | 'cwd' | 'env' | 'home'>;

const pinnedRoot = (home: string) => requireSettings(home, ['pinnedRoot']).pinnedRoot;

/** The nearest ledger at or above a folder. In a repository it is the one that all its checkouts share. */
export function searchUpward(start: string): Ledger | undefined {
  const checkouts = Checkouts.around(start);
  if (!checkouts) return firstLedger(upwardFrom(start), ledgerIn);
  const folders = [...upwardFrom(start)].filter((folder) => isInside(checkouts.own.top, folder));
  // A ledger that only other worktrees have comes last, or one that the main checkout has moved would come back.
  const ledger =
    firstLedger(folders, (folder) => checkouts.mainLedger(folder) ?? (ledgerIn(folder) && checkouts.standIn(folder))) ??
    firstLedger(folders, (folder) => checkouts.standIn(folder));
  const top = checkouts.mainTop ?? checkouts.own.top;
  return ledger ?? (dirname(top) === top ? undefined : searchUpward(dirname(top)));
}

function firstLedger(folders: Iterable<string>, ledgerAt: (folder: string) => Ledger | undefined): Ledger | undefined {
  for (const folder of folders) {
    const ledger = ledgerAt(folder);
    if (ledger) return ledger;
  }
  return undefined;
}

/** In order: the argument, the configured root, the working folder, `TODO_ROOT`. The panel names its root exactly. */
export function findLedger(root: string | undefined, { caller, cwd, env, home }: Place): Ledger | undefined {
  if (caller === 'panel') return root ? sharedLedgerIn(root) : undefined;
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

/** Where `init` works: in the folder named, with no search, but in the checkout that keeps the repository's ledger. */
export function ledgerToCreate(root: string | undefined, { cwd, env, home }: Place): Ledger {
  const folder = existingPath(
    root || pinnedRoot(home) || (sharedLedgerIn(realPath(cwd)) ? '' : (env.TODO_ROOT ?? '')),
    cwd,
  );
  if (!statSync(folder).isDirectory()) throw refusal('input.not-a-folder', { path: folder });
  return sharedLedgerIn(folder) ?? newLedgerIn(Checkouts.around(folder)?.placeForNewLedger(folder) ?? folder);
}
