import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../files/digest';
import { replaceFile, writeSynced } from '../files/durable';
import { MEGABYTE } from '../files/limits';
import { type Lock, withLock } from '../files/lock';
import { namesIn, readBytes } from '../files/read';
import { errorMessage, explainWriteFailure, isRefusal } from '../files/refusal';
import { appendRotating } from '../files/rotating-log';
import { MEMORY_BYTES, type MemoryFile, type MemoryPlaces, readMemory, realFile } from './places';
import { MemoryRefusal } from './refusal';

const BACKUPS_KEPT = 20;
const LOG_BYTES = 2 * MEGABYTE;
const ATTEMPTS = 5;

/** The original plugin's name for a file's lock and backups. */
function keyOf({ path }: MemoryFile): string {
  const spelled = process.platform === 'win32' ? path.replaceAll('/', '\\').toLowerCase() : path;
  return createHash('sha1').update(spelled).digest('hex').slice(0, 16);
}

export const backupFolder = (places: MemoryPlaces, file: MemoryFile): string =>
  join(places.stateFolder, 'backups', keyOf(file));

/** Newest first. */
export function revisionsOf(places: MemoryPlaces, file: MemoryFile) {
  const folder = backupFolder(places, file);
  return namesIn(folder)
    .flatMap((name) => {
      const stats = name.endsWith('.md') && statSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? { name, bytes: stats.size, mtime: stats.mtimeMs } : [];
    })
    .sort((a, b) => b.mtime - a.mtime || (a.name < b.name ? 1 : -1));
}

function backUp(places: MemoryPlaces, file: MemoryFile, text: string, now: number): string {
  const folder = backupFolder(places, file);
  const name = `${new Date(now).toISOString().replace(/[:.]/g, '-')}-${randomUUID().slice(0, 8)}.md`;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeSynced(join(folder, name), text, 0o600);
  } catch (error) {
    rmSync(join(folder, name), { force: true });
    throw new MemoryRefusal('backup_failed', `No backup could be made, so nothing was changed: ${errorMessage(error)}`);
  }
  for (const old of revisionsOf(places, file).slice(BACKUPS_KEPT))
    if (old.name !== name) rmSync(join(folder, old.name), { force: true });
  return name;
}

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
  work: (lock: Lock) => T,
): Promise<T> {
  if (places.settings.memoryReadOnly) throw new MemoryRefusal('read_only', 'Memory is read-only in the settings.');
  const locks = join(places.stateFolder, 'locks');
  try {
    mkdirSync(locks, { recursive: true });
    return await withLock(join(locks, `${keyOf(file)}.lock`), work, { waitMs });
  } catch (error) {
    if (error instanceof MemoryRefusal) throw error;
    const code = isRefusal(error) && error.code === 'locked' ? 'lock_timeout' : 'write_failed';
    throw new MemoryRefusal(code, errorMessage(explainWriteFailure(error, file.path)));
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
      throw new MemoryRefusal('conflict', 'The file has changed since it was read. Read it again.', {
        revision: previous,
      });
    }
    const after = transform(before ?? '');
    if (after === (before ?? '')) return unchanged;
    if (Buffer.byteLength(after) > MEMORY_BYTES)
      throw new MemoryRefusal('too_large', 'The file would be over the limit of 2 MB. Distil it first.');

    const backup = before === undefined ? undefined : backUp(places, file, before, options.now());
    const real = realFile(file);
    if (!existsSync(real)) mkdirSync(dirname(real), { recursive: true });
    replaceFile(real, after, {
      beforeRename() {
        lock.assertHeld();
        // WorkBuddy itself takes no lock.
        if (readMemory(file) !== before)
          throw new MemoryRefusal('conflict', 'Another program keeps changing the file.');
      },
    });
    const revision = digest(after);
    log(places, { ...record, status: 'committed', after: revision, backup });
    return { revision, previous, path, bytes: Buffer.byteLength(after), backup, created: before === undefined };
  }

  return withMemoryLock(places, file, options.waitMs, (lock) => {
    for (let count = 1; ; count++) {
      try {
        return attempt(lock);
      } catch (error) {
        if (count === ATTEMPTS || !(error instanceof MemoryRefusal) || error.code !== 'conflict' || error.details)
          throw error;
      }
    }
  });
}
