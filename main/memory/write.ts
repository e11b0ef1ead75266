import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../fs/digest';
import { replaceFile } from '../fs/durable';
import { MEGABYTE } from '../fs/limits';
import { type Lock, withLock } from '../fs/lock';
import { readBytes } from '../fs/read';
import { explainWriteFailure } from '../fs/errors';
import { reasonOf, Refusal, refusal } from '../text/refusal';
import { appendRotating } from '../fs/rotating-log';
import { backUp, keyOf } from './backups';
import type { MemoryPlaces } from './places';
import { MEMORY_BYTES, type MemoryFile, readMemory, realFile } from './read';
import { ChangedMeanwhile, retryIfChanged } from '../fs/retry';
import { codeOf, message } from '../text/message';

const LOG_BYTES = 2 * MEGABYTE;
/** Few, because each one makes a backup. */
const ATTEMPTS = 5;

const logFile = ({ stateFolder }: MemoryPlaces) => join(stateFolder, 'log', 'operations.jsonl');

function log(places: MemoryPlaces, record: Record<string, unknown>): void {
  const file = logFile(places);
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendRotating(file, JSON.stringify(record), LOG_BYTES);
  } catch {
    // The write itself has happened, and must not be reported as failed.
  }
}

function wasCommitted(places: MemoryPlaces, id: string, path: string): boolean {
  const marks = [`"id":${JSON.stringify(id)}`, `"path":${JSON.stringify(path)}`, '"status":"committed"'];
  const records = readBytes(logFile(places), Infinity, MEGABYTE)?.toString().split('\n').slice(-501) ?? [];
  return records.some((record) => marks.every((mark) => record.includes(mark)));
}

/** Runs `work` under the lock that the original plugin takes for the same file, and gives failures its codes. */
export async function withMemoryLock<T>(
  places: MemoryPlaces,
  file: MemoryFile,
  waitMs: number | undefined,
  work: (lock: Lock) => T | Promise<T>,
): Promise<T> {
  if (places.settings.memoryReadOnly) throw refusal('memory.read-only');
  const locks = join(places.stateFolder, 'locks');
  try {
    mkdirSync(locks, { recursive: true });
    return await withLock(join(locks, `${keyOf(file)}.lock`), work, { waitMs });
  } catch (error) {
    const reason = reasonOf(explainWriteFailure(error, file.path));
    if (reason.id.startsWith('memory.')) throw error;
    throw refusal(codeOf(reason) === 'locked' ? 'memory.lock-timeout' : 'memory.write-failed', { reason });
  }
}

export interface WriteOptions {
  expectedRevision?: string;
  operationId?: string;
  now: () => number;
  waitMs?: number;
}

/** The one way to change a memory file: lock, read, check the revision, transform, back up, replace, log. */
export function changeMemory(
  places: MemoryPlaces,
  file: MemoryFile,
  options: WriteOptions,
  transform: (text: string) => string,
) {
  const { path } = file;
  const { expectedRevision, operationId } = options;

  function attempt(lock: Lock) {
    const before = readMemory(file);
    const previous = digest(before ?? '');
    const unchanged = {
      revision: previous,
      previous,
      path,
      bytes: Buffer.byteLength(before ?? ''),
      backup: undefined,
      created: false,
    };
    if (operationId && wasCommitted(places, operationId, path)) return { ...unchanged, duplicate: true };
    const record = {
      id: operationId ?? randomUUID(),
      at: new Date(options.now()).toISOString(),
      target: file.id,
      path,
      before: previous,
    };
    if (expectedRevision && expectedRevision !== previous) {
      log(places, { ...record, status: 'conflict' });
      throw new Refusal(message('memory.changed-since-read'), { revision: previous });
    }
    const after = transform(before ?? '');
    if (after === (before ?? '')) return unchanged;
    if (after.includes('\0') || /\p{Surrogate}/u.test(after)) throw refusal('memory.not-text');
    if (Buffer.byteLength(after) > MEMORY_BYTES) {
      throw refusal('memory.would-be-too-large', { megabytes: MEMORY_BYTES / MEGABYTE });
    }

    const backup = before === undefined ? undefined : backUp(places, file, before, after, options.now());
    const real = realFile(file);
    if (!existsSync(real)) mkdirSync(dirname(real), { recursive: true });
    replaceFile(real, after, {
      beforeRename() {
        lock.assertHeld();
        // WorkBuddy itself takes no lock.
        if (readMemory(file) !== before) throw new ChangedMeanwhile(message('memory.keeps-changing'));
      },
    });
    const revision = digest(after);
    log(places, { ...record, status: 'committed', after: revision, backup });
    return { revision, previous, path, bytes: Buffer.byteLength(after), backup, created: before === undefined };
  }

  return withMemoryLock(places, file, options.waitMs, (lock) => retryIfChanged(() => attempt(lock), ATTEMPTS));
}
