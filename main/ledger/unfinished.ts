import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INTENT_FILE } from '../files/intent';
import { isLocked } from '../files/lock-owner';
import { WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';

/** Whether a writer crashed and left a change half made. */
export function hasUnfinishedChange(ledger: Ledger): boolean {
  const folder = ledger.subfolder(WORK_FOLDER);
  return existsSync(join(folder, INTENT_FILE)) && !isLocked(join(folder, 'lock'));
}
