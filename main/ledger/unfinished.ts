import { join } from 'node:path';
import { LOCK_FOLDER, provenFolder, readIntent } from '../files/intent';
import { isLocked } from '../files/lock-owner';
import { WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';

/** Whether a writer crashed in this checkout, and left a change for the next one to finish or undo. */
export function hasUnfinishedChange(ledger: Ledger): boolean {
  const folder = ledger.subfolder(WORK_FOLDER);
  const intent = readIntent(folder);
  return intent !== undefined && provenFolder(folder, intent) !== undefined && !isLocked(join(folder, LOCK_FOLDER));
}
