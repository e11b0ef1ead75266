import { join } from 'node:path';
import { LOCK_FOLDER } from '../fs/intent';
import { type Lock, type LockOptions, withLock } from '../fs/lock';
import { realPath } from '../fs/paths';
import { type FalseClaim, recover, wasMade } from '../fs/recovery';
import { explainWriteFailure } from '../fs/errors';
import type { Store } from '../fs/staged-change';
import { commit, Overtaken } from '../fs/transaction';
import { checkoutOf, headOf } from '../git/checkout';
import { Draft } from './draft';
import { Log } from './format/log';
import { WORK_FOLDER } from './layout';
import { followUps } from './follow-elsewhere';
import { Ledger } from './ledger';
import { keepAsHome } from './shared';
import type { TaskCache } from './task-cache';
import { prepareWorkFolder } from './work-folder';
import { ChangedMeanwhile, retryIfChanged } from '../fs/retry';
import { isRefusal } from '../text/refusal';
import { message } from '../text/message';

/** How often a writer takes the lock, if others keep taking it away. */
const TURNS = 3;

export interface WriteOptions extends LockOptions {
  now: () => number;
  taskCache?: TaskCache;
}

function storeOf(ledger: Ledger, workFolder: string, lock: Lock): Store {
  function head(): string {
    // A linked ledger's files belong to the checkout that the link leads to.
    const checkout = checkoutOf(realPath(ledger.folder));
    return checkout ? headOf(checkout) : '';
  }
  return { workFolder, lock, head, resolve: (path) => ledger.resolve(path) };
}

function correctLog(draft: Draft, { logText, keptIn }: FalseClaim): void {
  const entries = new Log(Buffer.from(logText)).slice();
  const refs = entries.flatMap(({ id, ref }) => (id === undefined ? [] : ref)).join(', ');
  const place = draft.shown(`${WORK_FOLDER}/${keptIn}`);
  if (refs) draft.record({ kind: 'interrupted', refs, file: place });
}

async function commitDraft(ledger: Ledger, store: Store, options: WriteOptions, edit: (draft: Draft) => void) {
  await retryIfChanged(() => {
    const before = options.taskCache?.open(ledger);
    const draft = new Draft(ledger, options.now(), before);
    edit(draft);
    const { changes, append } = draft.finish();
    if ((changes.length === 0 && !append) || commit(store, changes, append)) return;
    throw new ChangedMeanwhile(message('files.keeps-changing', { path: ledger.folder }));
  });
}

/** Runs `work` under the lock, once whatever an interrupted writer left has been dealt with. */
async function withStore<T>(ledger: Ledger, options: WriteOptions, work: (store: Store) => Promise<T>) {
  const workFolder = prepareWorkFolder(ledger);
  return withLock(
    join(workFolder, LOCK_FOLDER),
    async (lock) => {
      const store = storeOf(ledger, workFolder, lock);
      const falseClaim = recover(store);
      if (falseClaim) await commitDraft(ledger, store, options, (draft) => correctLog(draft, falseClaim));
      return work(store);
    },
    { waitMs: options.waitMs, isOursAlone: true },
  );
}

/** Keeps every writer out while `read` runs, so that it sees no half of a change. */
export async function holdLedger<T>(ledger: Ledger, options: WriteOptions, read: () => Promise<T>): Promise<T> {
  try {
    return await withStore(ledger, options, async ({ lock }) => {
      const result = await read();
      lock.assertHeld();
      return result;
    });
  } catch (error) {
    throw explainWriteFailure(error, ledger.folder);
  }
}

async function changeOne<T>(ledger: Ledger, options: WriteOptions, change: (draft: Draft) => T): Promise<T> {
  let latest: { result: T } | undefined;
  let overtaken: Overtaken | undefined;

  async function write(store: Store): Promise<void> {
    // The writer that took the lock from this one may have finished its change, which must not be made twice.
    if (overtaken && wasMade(store, overtaken.changeId)) return;
    overtaken = undefined;
    await commitDraft(ledger, store, options, (draft) => {
      latest = { result: change(draft) };
    });
  }

  for (let turn = 1; ; turn++) {
    try {
      await withStore(ledger, options, write);
      keepAsHome(ledger);
      if (latest) return latest.result;
    } catch (error) {
      // Without the lock there is no telling what became of the earlier try.
      if (overtaken) throw overtaken;
      if (!(error instanceof Overtaken) || turn === TURNS) throw explainWriteFailure(error, ledger.folder);
      overtaken = error;
    }
  }
}

/**
 * The one way to change a ledger. `change` works on a draft, under the lock, and is run again if a program that takes
 * no lock wrote one of the same files meanwhile. If it throws, nothing is written.
 */
export async function changeLedger<T>(ledger: Ledger, options: WriteOptions, change: (draft: Draft) => T): Promise<T> {
  // A joined ledger leads to files in other checkouts, which this lock does not cover.
  const own = new Ledger(ledger.root, ledger.name);
  const { draft, result } = await changeOne(own, options, (draft) => ({ draft, result: change(draft) }));
  for (const next of followUps(draft)) {
    // The change itself is made. A dependent that cannot be released now is one that doctor reports.
    await changeOne(next.ledger, options, next.change).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
    });
  }
  return result;
}
