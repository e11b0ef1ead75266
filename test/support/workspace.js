import { onTestFinished } from 'vitest';
import { defaultSettings } from '../../main/settings/schema';
import { watchWorkspace } from '../../main/workspace/watch/watch-workspace';
import { Workspace } from '../../main/workspace/model/workspace';
import { newLedger, tempFolder } from './ledger';

export const HOUR = 3_600_000;

/** A home of its own with one ledger, and a clock that the test moves. */
export async function newWorkspace() {
  const clock = { time: Date.parse('2026-03-02T12:00:00Z') };
  const shared = { home: tempFolder(), env: { HOME: tempFolder() }, now: () => clock.time };
  const workspace = new Workspace({ ...shared, thresholds: () => defaultSettings });
  const ledger = await newLedger(shared);
  await workspace.readList();
  return { clock, shared, workspace, ledger, repository: workspace.repositories[0] };
}

export async function watching(workspace) {
  const watch = watchWorkspace(workspace, (error) => {
    throw error;
  });
  onTestFinished(watch.stop);
  await watch.ready;
  return watch;
}
