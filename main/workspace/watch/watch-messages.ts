import { makeMessageFolders, outboxFolder } from '../../agents/messages/store';
import type { Workspace } from '../model/workspace';
import { watchFolder } from './watch-folder';
import type { Watcher } from './watch-tree';

/** A delivery renames a marker twice in quick succession. */
const GATHER_MS = 30;

/** Keeps the owner's messages current: when one is sent or delivered, and when one becomes overdue. */
export function watchMessages(workspace: Workspace, failed: (error: unknown) => void): Watcher {
  const { home, now } = workspace.options;
  let gathering: NodeJS.Timeout | undefined;
  let deadline: NodeJS.Timeout | undefined;

  function read(): void {
    gathering = undefined;
    try {
      workspace.readMessages();
    } catch (error) {
      failed(error);
    }
  }

  function readSoon(): void {
    gathering ??= setTimeout(read, GATHER_MS);
  }

  function setDeadline(): void {
    clearTimeout(deadline);
    const due = Math.min(...workspace.messages.map(({ changesAt }) => changesAt ?? Infinity));
    if (due !== Infinity) deadline = setTimeout(readSoon, due - now());
  }

  makeMessageFolders(home);
  const watcher = watchFolder(outboxFolder(home), { touched: readSoon, lostTrack: readSoon, failed });
  const unsubscribe = workspace.on('agents', setDeadline);
  return {
    ready: watcher.ready.then(read),
    stop() {
      unsubscribe();
      clearTimeout(gathering);
      clearTimeout(deadline);
      return watcher.stop();
    },
  };
}
