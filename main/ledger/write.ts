import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type LockOptions, withLock } from '../files/lock';
import { explainWriteFailure, ignoring, Refusal } from '../files/refusal';
import { commit, recover } from '../files/transaction';
import { Draft } from './draft';
import { WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';

const ATTEMPTS = 20;

export interface WriteOptions extends LockOptions {
  now: () => number;
}

function prepareWorkFolder(ledger: Ledger): string {
  const folder = ledger.subfolder(WORK_FOLDER);
  const ignoreFile = join(folder, '.gitignore');
  const stats = lstatSync(ignoreFile, { throwIfNoEntry: false });
  if (!stats?.size) {
    mkdirSync(folder, { recursive: true });
    if (stats) rmSync(ignoreFile, { force: true });
    ignoring(['EEXIST'], () => writeFileSync(ignoreFile, '*\n', { flag: 'wx' }));
  }
  return folder;
}

/**
 * The one way to change a ledger. `change` works on a draft, under the lock, and is run again if a program that takes
 * no lock wrote one of the same files meanwhile. If it throws, nothing is written.
 */
export async function changeLedger<T>(ledger: Ledger, options: WriteOptions, change: (draft: Draft) => T): Promise<T> {
  try {
    const workFolder = prepareWorkFolder(ledger);
    return await withLock(
      join(workFolder, 'lock'),
      async (lock) => {
        const store = { workFolder, lock, resolve: (path: string) => ledger.resolve(path) };
        recover(store);
        for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
          const draft = new Draft(ledger, options.now());
          const result = change(draft);
          const { changes, append } = draft.finish();
          if ((changes.length === 0 && !append) || commit(store, changes, append)) return result;
          await sleep(attempt * 5);
        }
        throw new Refusal('changed', `Another program keeps rewriting ${ledger.folder}. Nothing was changed.`);
      },
      options,
    );
  } catch (error) {
    throw explainWriteFailure(error, ledger.folder);
  }
}
