import { handOffFolder, makeHandOffFolder } from '../../parked/hand-offs';
import { LAST_SCAN_FILE } from '../../parked/scan/last-scan';
import type { Workspace } from '../model/workspace';
import { watchFolder } from './watch-folder';
import type { Watcher } from './watch-tree';

/** An agent takes an item from the queue, and a scan fails, without a change to any item's file. */
export function watchQueueAndScan(workspace: Workspace, failed: (error: unknown) => void): Watcher[] {
  const { home } = workspace.options;
  const announce = () => workspace.announceQueueOrScan();
  function touchedInHome(name: string): void {
    if (name === LAST_SCAN_FILE) announce();
  }
  makeHandOffFolder(home);
  return [
    watchFolder(handOffFolder(home), { touched: announce, lostTrack: announce, failed }),
    watchFolder(home, { touched: touchedInHome, lostTrack: announce, failed }),
  ];
}
