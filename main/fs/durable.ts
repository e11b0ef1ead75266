import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { retryWhileBusy } from './busy';
import { HEARTBEAT_TIMEOUT_MS, isRunning } from './lock-owner';
import { namesIn } from './read';
import { explainWriteFailure, ignoring } from './errors';
import { unlessFailed } from '../text/refusal';

/** As a folder's `.gitignore`, it hides the folder from git, itself included. */
export const IGNORE_EVERYTHING = '*\n';

/** `.<file>.<uuid>.ledgerbar-<pid>.tmp`. Version 0.1.0 made a plain file, with no writer in its name. */
const TEMPORARY_NAME = /^\.(.+)\.[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?:\.ledgerbar-(\d+))?\.tmp$/;
const NEW_TEXT = 'new';

export function modeOf(path: string): number | undefined {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  return mode === undefined ? undefined : mode & 0o7777;
}

/** Creates a file that is on the disk when this returns. */
export function writeSynced(path: string, text: string | Buffer, mode?: number): void {
  const descriptor = retryWhileBusy(() => openSync(path, 'wx', mode));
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

export function renameOver(from: string, to: string): void {
  retryWhileBusy(() => renameSync(from, to));
}

/** Removes a file, or a folder with all that is in it, if it is there. */
export function removeAll(path: string): void {
  retryWhileBusy(() => rmSync(path, { recursive: true, force: true }));
}

interface ReplaceOptions {
  /** For a new file; an existing one keeps its own. */
  mode?: number;
  /** The last chance to throw and leave the file as it is. */
  beforeRename?: () => void;
}

/** The text goes first, while the `.gitignore` beside it still hides it. */
function removeTemporary(path: string): void {
  if (lstatSync(path).isDirectory()) removeAll(join(path, NEW_TEXT));
  removeAll(path);
}

/** Whether `name`, beside the file being written, is a temporary of ours that no writer is still at work on. */
function isLeftover(name: string, written: string): boolean {
  const [, file, pid] = TEMPORARY_NAME.exec(name) ?? [];
  if (file === undefined) return false;
  if (file === basename(written) && !isRunning(Number(pid ?? 0))) return true;
  // Other programs may name their temporaries as 0.1.0 did, and ours were for files of one kind in each folder.
  if (pid === undefined && extname(file) !== extname(written)) return false;
  return Date.now() - lstatSync(join(dirname(written), name)).mtimeMs > HEARTBEAT_TIMEOUT_MS;
}

function removeLeftovers(written: string): void {
  for (const name of namesIn(dirname(written))) {
    unlessFailed(() => {
      if (isLeftover(name, written)) removeTemporary(join(dirname(written), name));
    });
  }
}

/**
 * Replaces one file: a reader, or a crash, finds the whole old text or the whole new one. The file may be in a
 * repository, so the new text waits in a folder that git ignores.
 */
export function replaceFile(path: string, text: string, options: ReplaceOptions = {}): void {
  const folder = join(dirname(path), `.${basename(path)}.${randomUUID()}.ledgerbar-${process.pid}.tmp`);
  try {
    removeLeftovers(path);
    mkdirSync(folder);
    writeFileSync(join(folder, '.gitignore'), IGNORE_EVERYTHING, { flag: 'wx' });
    writeSynced(join(folder, NEW_TEXT), text, modeOf(path) ?? options.mode);
    options.beforeRename?.();
    renameOver(join(folder, NEW_TEXT), path);
    syncFolder(dirname(path));
  } catch (error) {
    throw explainWriteFailure(error, path);
  } finally {
    unlessFailed(() => removeTemporary(folder));
  }
}
