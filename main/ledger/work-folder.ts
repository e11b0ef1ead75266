import { lstatSync, mkdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IGNORE_EVERYTHING } from '../fs/durable';
import { LOCK_FOLDER } from '../fs/intent';
import { MEGABYTE } from '../fs/limits';
import { OWNER_FILE } from '../fs/lock-owner';
import { namesIn, readBytes } from '../fs/read';
import { ignoring, MISSING } from '../fs/errors';
import { refusal, unlessRefused } from '../text/refusal';
import { WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';

function hideFromGit(folder: string): void {
  const file = join(folder, '.gitignore');
  const text = unlessRefused(() => readBytes(file, MEGABYTE))?.toString();
  if (text === IGNORE_EVERYTHING) return;
  rmSync(file, { recursive: true, force: true });
  ignoring(['EEXIST'], () => writeFileSync(file, IGNORE_EVERYTHING, { flag: 'wx' }));
}

/** A lock is a folder with one small file in it. Anything else there would hold up every writer. */
function clearFalseLock(lock: string): void {
  const stats = lstatSync(lock, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) {
    // Unlinking fails, as it should, on a real lock that another writer has made meanwhile.
    ignoring([...MISSING, 'EISDIR', 'EPERM'], () => unlinkSync(lock));
    return;
  }
  for (const name of namesIn(lock)) {
    const entry = lstatSync(join(lock, name), { throwIfNoEntry: false });
    const isRecord = name === OWNER_FILE && entry?.isFile() && entry.size <= MEGABYTE;
    if (entry && !isRecord) rmSync(join(lock, name), { recursive: true, force: true });
  }
}

/** Makes the folder for the lock and the intent. It may have come with the repository, with anything in it. */
export function prepareWorkFolder(ledger: Ledger): string {
  const folder = ledger.subfolder(WORK_FOLDER);
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats) mkdirSync(folder, { recursive: true });
  else if (!stats.isDirectory()) throw refusal('ledger.work-folder-is-file', { folder });
  hideFromGit(folder);
  clearFalseLock(join(folder, LOCK_FOLDER));
  return folder;
}
