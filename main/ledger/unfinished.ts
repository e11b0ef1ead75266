import { join } from 'node:path';
import { LOCK_FOLDER, provenFolder, readIntent } from '../fs/intent';
import { isLocked } from '../fs/lock-owner';
import { WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';

/** Whether a change was begun in this checkout and is not over, be its writer alive or dead. */
export function hasOwnIntent(ledger: Ledger): boolean {
  const folder = ledger.subfolder(WORK_FOLDER);
  const intent = readIntent(folder);
  return intent !== undefined && provenFolder(folder, intent) !== undefined;
}

/** Whether a writer crashed in this checkout, and left a change for the next one to finish or undo. */
export function hasUnfinishedChange(ledger: Ledger): boolean {
  return hasOwnIntent(ledger) && !isLocked(join(ledger.subfolder(WORK_FOLDER), LOCK_FOLDER));
}
