import { makeSessionsFolder, sessionsFolder } from '../../agents/sessions/journal';
import type { Workspace } from '../model/workspace';
import { FileFollower } from './follow-files';
import { watchMessages } from './watch-messages';
import { watchQueueAndScan } from './watch-queue-and-scan';
import type { Watcher } from './watch-tree';

/**
 * A busy agent writes its session at every tool call. With no panel to show that, only the tray and the notifications
 * follow the sessions, and they can be this late.
 */
const UNSEEN_PAUSE_MS = 2000;

interface SessionsWatcher extends Watcher {
  setShown: (isShown: boolean) => void;
}

/** Keeps the agents' sessions, the owner's messages to them and the parked items current. */
export function watchSessionsAndParked(workspace: Workspace, failed: (error: unknown) => void): SessionsWatcher {
  const { home } = workspace.options;
  makeSessionsFolder(home);
  const sessions = new FileFollower({
    folder: sessionsFolder(home),
    wanted: /^[\w-]+\.(jsonl|plan\.json)$/,
    read: (changed) => workspace.readSessions(changed),
    failed,
  });
  const parked = new FileFollower({
    folder: workspace.parked.folder,
    wanted: /.\.json$/,
    read: (changed) => workspace.readParked(changed),
    failed,
  });
  const watchers = [sessions, parked, watchMessages(workspace, failed), ...watchQueueAndScan(workspace, failed)];
  return {
    ready: Promise.all(watchers.map(({ ready }) => ready)).then(() => undefined),
    setShown: (isShown) => sessions.setPause(isShown ? 0 : UNSEEN_PAUSE_MS),
    async stop() {
      await Promise.all(watchers.map((watcher) => watcher.stop()));
    },
  };
}
