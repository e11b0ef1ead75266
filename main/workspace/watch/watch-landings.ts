import { mkdirSync } from 'node:fs';
import { isAwaited, landingsFolder, readLandings } from '../../review/landing/records';
import type { Workspace } from '../model/workspace';
import { watchFolder } from './watch-folder';
import { type Watcher, watchTree } from './watch-tree';

/** A fetch or a rebase moves many branches, one after another. */
const GATHER_MS = 150;
const BRANCH_FILES = /^(packed-refs|reftable(\/tables\.list)?|refs(\/(heads|remotes)(\/.*)?)?)$(?<!\.lock)/;

export interface LandingListener {
  /** Asks git which accepted work has landed. */
  check: () => Promise<unknown>;
  /** What is known of accepted work may have changed. */
  changed: () => void;
  failed: (error: unknown) => void;
}

/** Follows the branches of a repository only while accepted work there has not landed. Returns the way to stop. */
export function watchLandings(workspace: Workspace, { check, changed, failed }: LandingListener): () => Promise<void> {
  const { home, now } = workspace.options;
  const branchWatchers = new Map<string, Watcher>();
  let timer: NodeJS.Timeout | undefined;
  let updating = Promise.resolve();
  let isStopped = false;

  async function followBranches(gitFolders: Set<string>): Promise<void> {
    for (const [folder, watcher] of branchWatchers) {
      if (gitFolders.has(folder)) continue;
      branchWatchers.delete(folder);
      await watcher.stop();
    }
    for (const folder of [...gitFolders].filter((each) => !branchWatchers.has(each))) {
      const watcher = watchTree(folder, BRANCH_FILES, { touched: updateSoon, failed });
      branchWatchers.set(folder, watcher);
      await watcher.ready;
    }
  }

  async function update(): Promise<void> {
    timer = undefined;
    if (isStopped) return;
    const awaited = readLandings(home, now()).filter(isAwaited);
    const gitFolders = new Set(awaited.flatMap(({ repo }) => workspace.find(repo)?.repository.gitFolder ?? []));
    await followBranches(gitFolders);
    if (gitFolders.size > 0) await check();
    changed();
  }

  function updateSoon(): void {
    if (isStopped) return;
    timer ??= setTimeout(() => {
      updating = updating.then(update).catch(failed);
    }, GATHER_MS);
  }

  mkdirSync(landingsFolder(home), { recursive: true, mode: 0o700 });
  const records = watchFolder(landingsFolder(home), {
    touched(name) {
      // A check that finds nothing writes this, and must not start the next one.
      if (!name.includes('.checkedTips')) updateSoon();
    },
    lostTrack: updateSoon,
    failed,
  });
  const unsubscribe = workspace.on('list', updateSoon);
  updateSoon();
  return async () => {
    isStopped = true;
    unsubscribe();
    clearTimeout(timer);
    await Promise.all([records.stop(), updating]);
    await followBranches(new Set());
  };
}
