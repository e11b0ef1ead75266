import { randomUUID } from 'node:crypto';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { retryWhileBusy } from './busy';
import { MEGABYTE } from './limits';
import { HEARTBEAT_TIMEOUT_MS, isGone, isOurs, OWNER_FILE, ownerRecord, parseOwner } from './lock-owner';
import { linkRefusal, readBytes } from './read';
import { ignoring, MISSING } from './errors';
import { refusal, unlessFailed } from '../text/refusal';

const DEFAULT_WAIT_MS = 30_000;
/** A living writer fills in its record microseconds after making the folder. */
const UNSIGNED_GRACE_MS = 400;
const KEEP_BROKEN_MS = 60_000;

export interface Lock {
  isHeld: () => boolean;
  /** Throws if another writer has taken the lock over. Also counts as a heartbeat, for code that never yields. */
  assertHeld: () => void;
}

export interface LockOptions {
  /** How long to queue. Zero tries once. */
  waitMs?: number;
}

interface TakeOptions extends LockOptions {
  /** No other program takes this lock, so a record in another's form is nobody's. */
  isOursAlone?: boolean;
}

const ownerFile = (folder: string) => join(folder, OWNER_FILE);
const readRecord = (folder: string) => readBytes(ownerFile(folder), MEGABYTE)?.toString();

/** Creating the record is exclusive too, so of two writers in one unsigned folder only one wins. */
function sign(folder: string, token: string): boolean {
  const signed = ignoring(['EEXIST', 'ENOENT'], () => {
    writeFileSync(ownerFile(folder), ownerRecord(token), { flag: 'wx' });
    return true;
  });
  return signed ?? false;
}

/**
 * The folder moves to a name made from the dead record, and stays there a while. A second writer that judged the same
 * record finds that name taken, so it cannot break the lock of whoever came next.
 */
function breakLock(folder: string, recordId: string): void {
  const prefix = `${basename(folder)}.broken-`;
  const parent = dirname(folder);
  for (const name of readdirSync(parent).filter((each) => each.startsWith(prefix))) {
    const brokenAt = lstatSync(join(parent, name), { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (Date.now() - brokenAt > KEEP_BROKEN_MS) rmSync(join(parent, name), { recursive: true, force: true });
  }
  ignoring(['ENOENT', 'ENOTEMPTY', 'EEXIST', 'EPERM'], () => renameSync(folder, join(parent, prefix + recordId)));
}

function create(folder: string, token: string): boolean {
  const created = ignoring(['EEXIST'], () => {
    mkdirSync(folder);
    return true;
  });
  return created === true && sign(folder, token);
}

function takeOver(folder: string, token: string, silentMs: (beatAt: number) => number, isOursAlone: boolean): boolean {
  const folderStats = lstatSync(folder, { throwIfNoEntry: false });
  if (!folderStats) return create(folder, token);
  if (folderStats.isSymbolicLink()) throw linkRefusal(folder);

  const stats = lstatSync(ownerFile(folder), { throwIfNoEntry: false });
  if (!stats) return silentMs(folderStats.mtimeMs) > UNSIGNED_GRACE_MS && sign(folder, token);
  const owner = parseOwner(readRecord(folder) ?? '');
  const silence = silentMs(stats.mtimeMs);
  const isBelieved = owner && (!isOursAlone || isOurs(owner));
  if (isBelieved ? !isGone(owner, silence) : silence <= UNSIGNED_GRACE_MS) return false;

  // The owner may have released the lock and then exited, and somebody else may hold it by now.
  const again = lstatSync(ownerFile(folder), { throwIfNoEntry: false });
  if (again?.ino !== stats.ino || again.mtimeMs !== stats.mtimeMs) return false;
  if (parseOwner(readRecord(folder) ?? '')?.token !== owner?.token) return false;
  breakLock(folder, `${stats.ino}-${stats.mtimeMs}`);
  return create(folder, token);
}

async function acquire(folder: string, token: string, options: TakeOptions): Promise<void> {
  const { waitMs = DEFAULT_WAIT_MS, isOursAlone = false } = options;
  const start = performance.now();
  let watched = { beatAt: 0, since: start };
  // A heartbeat from a clock that runs ahead would never look old, so our own wait counts too.
  const silentMs = (beatAt: number) => {
    if (watched.beatAt !== beatAt) watched = { beatAt, since: performance.now() };
    return Math.max(Date.now() - beatAt, performance.now() - watched.since);
  };
  const take = () => create(folder, token) || takeOver(folder, token, silentMs, isOursAlone);
  while (!retryWhileBusy(take)) {
    if (performance.now() - start >= waitMs) {
      throw refusal('files.locked', { folder });
    }
    await sleep(2 + Math.random() * 10);
  }
}

function release(folder: string): void {
  retryWhileBusy(() => ignoring(MISSING, () => unlinkSync(ownerFile(folder))));
  // This is not tried again: the next writer takes over an empty folder, and may be doing so already.
  rmdirSync(folder);
}

/** Runs `work` as the only writer. The lock is the folder itself, whose parent must exist. */
export async function withLock<T>(
  folder: string,
  work: (lock: Lock) => T | Promise<T>,
  options: TakeOptions = {},
): Promise<T> {
  const token = randomUUID();
  const isHeld = () => parseOwner(readRecord(folder) ?? '')?.token === token;
  const beat = () =>
    retryWhileBusy(() => ignoring(MISSING, () => utimesSync(ownerFile(folder), new Date(), new Date())));
  const assertHeld = () => {
    if (!isHeld()) throw refusal('files.lock-lost', { folder });
    beat();
  };

  await acquire(folder, token, options);
  const heartbeat = setInterval(() => {
    try {
      assertHeld();
    } catch {
      // The work finds out at its own next check.
      clearInterval(heartbeat);
    }
  }, HEARTBEAT_TIMEOUT_MS / 5);
  try {
    return await work({ isHeld, assertHeld });
  } finally {
    clearInterval(heartbeat);
    // The work is done, and must not be reported as failed. A lock that stays has no heartbeat, and is soon taken over.
    unlessFailed(() => {
      if (isHeld()) release(folder);
    });
  }
}
