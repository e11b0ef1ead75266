import { randomUUID } from 'node:crypto';
import { closeSync, fchmodSync, fsyncSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, explainWriteFailure, ignoring } from './refusal';

const RENAME_PAUSES_MS = [10, 20, 40, 80, 160, 320];

export function modeOf(path: string): number | undefined {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  return mode === undefined ? undefined : mode & 0o7777;
}

/** Creates a file that is on the disk when this returns. */
export function writeSynced(path: string, text: string | Buffer, mode?: number): void {
  const descriptor = openSync(path, 'wx', mode);
  try {
    // The umask may have taken bits away. Some file systems have no modes to set.
    if (mode !== undefined) ignoring(['EPERM', 'ENOTSUP'], () => fchmodSync(descriptor, mode));
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes the names in a folder durable. Windows and some network file systems cannot, and need not. */
export function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(path, 'r');
  try {
    ignoring(['EINVAL', 'ENOTSUP'], () => fsyncSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

/** On Windows a virus scanner or a reader can hold the target for a moment. */
export function renameOver(from: string, to: string): void {
  for (const pause of process.platform === 'win32' ? RENAME_PAUSES_MS : []) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}

interface ReplaceOptions {
  /** For a new file; an existing one keeps its own. */
  mode?: number;
  /** The last chance to throw and leave the file as it is. */
  beforeRename?: () => void;
}

/** Replaces one file: a reader, or a crash, finds the whole old text or the whole new one. */
export function replaceFile(path: string, text: string, options: ReplaceOptions = {}): void {
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID()}.tmp`);
  try {
    writeSynced(temporary, text, modeOf(path) ?? options.mode);
    options.beforeRename?.();
    renameOver(temporary, path);
    syncFolder(dirname(path));
  } catch (error) {
    rmSync(temporary, { force: true });
    throw explainWriteFailure(error, path);
  }
}
