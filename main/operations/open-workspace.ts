import { readSettings } from '../settings/settings';
import { Workspace } from '../workspace/model/workspace';
import type { Context } from './define';

/** The app's live workspace, or else one read from the files now. */
export async function openWorkspace({ workspace, home, env, now }: Context): Promise<Workspace> {
  if (workspace) return workspace;
  const settings = readSettings(home);
  const fresh = new Workspace({ home, env, now, thresholds: () => settings });
  await fresh.readList();
  fresh.readSessions('everything');
  fresh.readMessages();
  await fresh.readParked('everything');
  return fresh;
}
