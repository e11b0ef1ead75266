import { mkdirSync } from 'node:fs';
import { announceApp } from '../../agents/waiting/answers';
import { recentFolder } from '../../repos/recent';
import { TRUST_FILE } from '../../repos/trusted-links';
import { HOUR_MS } from '../../text/format';
import type { Repository } from '../model/repository';
import { watchHosts } from './watch-hosts';
import { watchSessionsAndParked } from './watch-sessions-and-parked';
import { RepositoryWatch } from './watch-repository';
import { watchRounds } from './watch-rounds';
import { watchSampleItems } from './watch-sample-items';
import { watchTree } from './watch-tree';
import type { Workspace } from '../model/workspace';

/** A timer stands still while the machine sleeps, and cannot be set weeks ahead. */
export const LONGEST_TIMER_MS = HOUR_MS;

export interface WorkspaceWatch {
  /** Resolves when every repository listed at the start is being watched. */
  ready: Promise<void>;
  /** While no panel is shown, busy agents are followed less closely. Showing it catches up at once. */
  setShown: (isShown: boolean) => void;
  stop: () => Promise<void>;
}

/** Keeps a workspace current, with no polling: files are read when they change and staleness updated when it is due. */
export function watchWorkspace(workspace: Workspace, failed: (error: unknown) => void): WorkspaceWatch {
  const { home, now } = workspace.options;
  const watches = new Map<Repository, RepositoryWatch>();
  let deadline: NodeJS.Timeout | undefined;
  // Watchers start in turn: all at once they stall the app and take several times the memory.
  let starting = Promise.resolve();

  function followList(): void {
    const repositories = workspace.repositories;
    for (const [repository, watch] of watches) {
      if (repositories.includes(repository)) continue;
      watches.delete(repository);
      watch.stop().catch(failed);
    }
    for (const repository of repositories.filter((each) => !watches.has(each))) {
      const watch = new RepositoryWatch(workspace, repository, failed);
      watches.set(repository, watch);
      starting = starting.then(() => watch.start()).catch(failed);
    }
  }

  function setDeadline(): void {
    clearTimeout(deadline);
    const due = Math.min(...[...watches.keys()].map(({ staleness }) => staleness.changesAt));
    if (due === Infinity) return;
    deadline = setTimeout(() => workspace.updateStaleness(), Math.min(due - now(), LONGEST_TIMER_MS));
  }

  mkdirSync(recentFolder(home), { recursive: true, mode: 0o700 });
  let listTimer: NodeJS.Timeout | undefined;
  const list = watchTree(recentFolder(home), /^\w+\.json$/, {
    failed,
    touched: () => {
      clearTimeout(listTimer);
      listTimer = setTimeout(() => void workspace.readList().catch(failed), 10);
    },
  });

  // Trusting a link changes what may be read, and no file in its repository.
  const trust = watchTree(home, new RegExp(`^${TRUST_FILE}$`), {
    failed,
    touched: () => void workspace.refresh().catch(failed),
  });

  const sessionsAndParked = watchSessionsAndParked(workspace, failed);
  const rounds = watchRounds(workspace, failed);
  workspace.isWatched = true;
  const subscriptions = [
    announceApp(home),
    watchHosts(workspace, failed),
    watchSampleItems(workspace, failed),
    workspace.on('list', followList),
    workspace.on('read', (repository) => void watches.get(repository)?.update().catch(failed)),
    ...(['list', 'changed', 'staleness'] as const).map((name) => workspace.on(name, setDeadline)),
  ];
  followList();
  setDeadline();
  return {
    ready: Promise.all([list.ready, trust.ready])
      .then(() => workspace.readList())
      .then(() => sessionsAndParked.ready)
      .then(() => starting),
    setShown: sessionsAndParked.setShown,
    async stop() {
      for (const unsubscribe of subscriptions) unsubscribe();
      workspace.isWatched = false;
      clearTimeout(deadline);
      clearTimeout(listTimer);
      await Promise.all([
        list.stop(),
        trust.stop(),
        rounds.stop(),
        sessionsAndParked.stop(),
        ...[...watches.values()].map((watch) => watch.stop()),
      ]);
    },
  };
}
