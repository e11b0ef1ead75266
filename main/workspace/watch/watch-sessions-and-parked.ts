import { makeSessionsFolder, sessionsFolder } from '../../agents/sessions/journal';
import type { Changed } from '../model/changed';
import type { Workspace } from '../model/workspace';
import { watchMessages } from './watch-messages';
import { watchQueueAndScan } from './watch-queue-and-scan';
import { type Watcher, watchTree } from './watch-tree';

/** A busy agent writes its session at every tool call. */
const GATHER_MS = 30;

/** Reads a folder's files once it is being watched, and then those that change, a batch at a time. */
function follow(folder: string, wanted: RegExp, read: (changed: Changed) => unknown, failed: (error: unknown) => void) {
  let changed: Set<string> | 'everything' = new Set();
  let timer: NodeJS.Timeout | undefined;

  async function readBatch(): Promise<void> {
    const batch = changed;
    changed = new Set();
    timer = undefined;
    await read(batch);
  }

  const watcher = watchTree(folder, wanted, {
    failed,
    touched(name, isFolder) {
      if (isFolder) changed = 'everything';
      else if (changed !== 'everything') changed.add(name);
      timer ??= setTimeout(() => void readBatch().catch(failed), GATHER_MS);
    },
  });
  return {
    ready: watcher.ready.then(() => read('everything')),
    stop() {
      clearTimeout(timer);
      return watcher.stop();
    },
  };
}

/** Keeps the agents' sessions, the owner's messages to them and the parked items current. */
export function watchSessionsAndParked(workspace: Workspace, failed: (error: unknown) => void): Watcher {
  const { home } = workspace.options;
  makeSessionsFolder(home);
  const watchers = [
    follow(sessionsFolder(home), /^[\w-]+\.(jsonl|plan\.json)$/, (changed) => workspace.readSessions(changed), failed),
    follow(workspace.parked.folder, /^[^/]+\.json$/, (changed) => workspace.readParked(changed), failed),
    watchMessages(workspace, failed),
    ...watchQueueAndScan(workspace, failed),
  ];
  return {
    ready: Promise.all(watchers.map(({ ready }) => ready)).then(() => undefined),
    async stop() {
      await Promise.all(watchers.map((watcher) => watcher.stop()));
    },
  };
}
