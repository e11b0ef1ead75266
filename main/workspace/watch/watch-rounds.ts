import { mkdirSync } from 'node:fs';
import { pinningSignalFolder } from '../../review/rounds/task-store';
import type { Workspace } from '../model/workspace';
import { watchFolder } from './watch-folder';
import type { Watcher } from './watch-tree';

/** A round is pinned after its task's file is written, so the row that this file gave still lacks it. */
export function watchRounds(workspace: Workspace, failed: (error: unknown) => void): Watcher {
  function read(): void {
    for (const repository of workspace.repositories) {
      workspace.read(repository, { changed: new Map(), depth: 'tasks', hasNewRounds: true }).catch(failed);
    }
  }
  const folder = pinningSignalFolder(workspace.options.home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return watchFolder(folder, { touched: read, lostTrack: read, failed });
}
