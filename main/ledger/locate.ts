import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isInside } from '../files/paths';
import { ignoring, MISSING, Refusal } from '../files/refusal';
import { LEDGER_FOLDERS, paths } from './layout';
import { Ledger } from './ledger';

/** Many projects have a `todo/tasks.md` of their own, so that name alone proves nothing. */
function holdsLedger(ledger: Ledger): boolean {
  const has = (path: string) => existsSync(join(ledger.folder, path));
  if (has(paths.log) && (has(paths.index) || has(paths.queue) || has(paths.checkpoint) || has('tasks'))) return true;
  if (!has(paths.index)) return false;
  if (ledger.name === '_todo') return true;
  try {
    return ledger.rows('index').length > 0;
  } catch {
    return false;
  }
}

export function assertInsideRoot({ root, folder }: Ledger): void {
  if (!ignoring(MISSING, () => lstatSync(folder))?.isSymbolicLink()) return;
  const target = ignoring(MISSING, () => realpathSync(folder));
  const base = realpathSync(root);
  if (!target || target === base || !isInside(base, target) || isInside(join(base, '.git'), target)) {
    throw new Refusal('unsafe-path', `${folder} is a symbolic link that leads out of the repository's files.`);
  }
}

/** The ledger directly in a folder. */
export function ledgerIn(root: string): Ledger | undefined {
  const ledger = LEDGER_FOLDERS.map((name) => new Ledger(root, name)).find(holdsLedger);
  if (ledger) assertInsideRoot(ledger);
  return ledger;
}
