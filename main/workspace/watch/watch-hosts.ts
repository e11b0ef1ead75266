import { dirname } from 'node:path';
import { isLive } from '../../agents/sessions/all';
import { isDoubtful } from '../../hosts/true-state';
import { MINUTE_MS } from '../../text/format';
import type { Workspace } from '../model/workspace';
import { watchFolder } from './watch-folder';
import type { Watcher } from './watch-tree';

const GATHER_MS = 100;
const SOONEST_MS = 2000;
/** The longer the sessions have been quiet, the less often their processes are looked at. */
const QUIET_TIME_PER_LOOK = 10;

/**
 * Notices what hosts send no event for. Their status files are watched only while a session is in doubt. A process
 * cannot be watched, so it is looked at now and then, and never while no session is open. Returns the way to stop.
 */
export function watchHosts(workspace: Workspace, failed: (error: unknown) => void): () => void {
  const { roster, options } = workspace;
  const watchers = new Map<string, Watcher>();
  let timer: NodeJS.Timeout | undefined;
  let dueAt = Infinity;

  function look(): void {
    dueAt = Infinity;
    try {
      const outdated = roster.outdated(options.now());
      if (outdated.size > 0) workspace.readSessions(outdated);
      else follow();
    } catch (error) {
      failed(error);
    }
  }

  function lookWithin(delay: number): void {
    if (dueAt <= performance.now() + delay) return;
    dueAt = performance.now() + delay;
    clearTimeout(timer);
    timer = setTimeout(look, delay);
  }

  function watchOnly(folders: Set<string>): void {
    for (const [folder, watcher] of watchers) {
      if (folders.has(folder)) continue;
      watchers.delete(folder);
      watcher.stop().catch(failed);
    }
    const touched = () => lookWithin(GATHER_MS);
    for (const folder of folders) {
      if (!watchers.has(folder)) watchers.set(folder, watchFolder(folder, { touched, lostTrack: touched, failed }));
    }
  }

  function follow(): void {
    const now = options.now();
    const open = roster.openSessions;
    const inDoubt = open.filter((session) => isDoubtful(session) && isLive(session, now));
    watchOnly(new Set(inDoubt.flatMap(({ statusFile }) => (statusFile ? dirname(statusFile) : []))));
    if (open.length === 0) return;
    const quietMs = now - Math.max(...open.map(({ at }) => at));
    lookWithin(Math.min(Math.max(quietMs / QUIET_TIME_PER_LOOK, SOONEST_MS), MINUTE_MS));
  }

  const unsubscribe = workspace.on('agents', follow);
  return () => {
    unsubscribe();
    clearTimeout(timer);
    watchOnly(new Set());
  };
}
