import { makeSessionsFolder, sessionsFolder } from '../../agents/sessions/journal';
import { watchTree } from './watch-tree';
import type { Workspace } from '../model/workspace';

/** A busy agent writes its session at every tool call. */
const GATHER_MS = 30;

/** Keeps what lives beside the ledgers current: the agents' sessions and the parked items. */
export function watchBeside(workspace: Workspace, failed: (error: unknown) => void) {
  const { home } = workspace.options;
  let changed: Parameters<Workspace['readBeside']>[0] = { sessions: [], parked: [] };
  let timer: NodeJS.Timeout | undefined;

  const listener = (kind: 'sessions' | 'parked') => ({
    failed,
    touched(name: string, isFolder: boolean) {
      if (isFolder) changed = undefined;
      changed?.[kind].push(name);
      timer ??= setTimeout(() => {
        workspace.readBeside(changed).catch(failed);
        [timer, changed] = [undefined, { sessions: [], parked: [] }];
      }, GATHER_MS);
    },
  });

  makeSessionsFolder(home);
  const watchers = [
    watchTree(sessionsFolder(home), /^[\w-]+\.(jsonl|plan\.json)$/, listener('sessions')),
    watchTree(workspace.parked.folder, /^[^/]+\.json$/, listener('parked')),
  ];
  return {
    ready: Promise.all(watchers.map(({ ready }) => ready)).then(() => workspace.readBeside()),
    async stop() {
      clearTimeout(timer);
      await Promise.all(watchers.map(({ stop }) => stop()));
    },
  };
}
