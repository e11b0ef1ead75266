import { statSync, watch } from 'node:fs';
import { basename } from 'node:path';
import { MISSING } from '../../fs/errors';
import { errorCode, unlessFailed } from '../../text/refusal';
import type { Watcher } from './watch-tree';

export interface FolderListener {
  touched: (name: string) => void;
  /** The folder itself has moved or gone, or the system could not say which of its files changed. */
  lostTrack: () => void;
  failed: (error: unknown) => void;
}

/** A folder that is mounted, made again or given new permissions needs a new watcher. Undefined if it is not there. */
export function folderIdentity(folder: string): string | undefined {
  const stats = unlessFailed(() => statSync(folder));
  return stats && [stats.dev, stats.ino, stats.birthtimeMs, stats.mode].join(':');
}

/**
 * Watches the entries of one folder with one handle. chokidar takes a handle for each file and checks them all whenever
 * one changes, which in a folder of thousands of tasks costs far more than reading the change.
 */
export function watchFolder(folder: string, listener: FolderListener): Watcher {
  let close: (() => void) | undefined;
  try {
    const watcher = watch(folder, (_event, name) => {
      if (name === null || name === basename(folder)) listener.lostTrack();
      else listener.touched(name);
    });
    // Windows reports a watched folder's removal as an error.
    watcher.on('error', listener.lostTrack);
    close = () => watcher.close();
  } catch (error) {
    if (MISSING.includes(errorCode(error) ?? '')) listener.lostTrack();
    // The reading already says that a folder is unreadable.
    else if (errorCode(error) !== 'EACCES') listener.failed(error);
  }
  return { ready: Promise.resolve(), stop: () => Promise.resolve(close?.()) };
}
