import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MemoryPlaces } from '../../memory/places';
import { saveRecent } from '../../repos/recent';
import { sampleUserHome } from '../../repos/sample';
import { prunedFile } from '../../review/store/pruning-due';
import { readSettings } from '../../settings/settings';
import type { Context } from '../define';
import { removeSample } from './remove';
import { Stage } from './stage';
import { playStory } from './story';

/** The folders of Ledgerbar's home in which the story leaves records. Each record has a file of its own. */
const RECORD_FOLDERS = ['review', 'checks', 'authors', 'messages', 'sessions'];

function adoptRecords(from: string, home: string): void {
  rmSync(prunedFile(from), { force: true });
  for (const name of RECORD_FOLDERS.filter((each) => existsSync(join(from, each)))) {
    mkdirSync(join(home, name), { recursive: true, mode: 0o700 });
    cpSync(join(from, name), join(home, name), { recursive: true });
  }
  rmSync(from, { recursive: true, force: true });
}

/**
 * Makes the sample whole, or not at all. The story is played in a home of its own, where none of the owner's settings
 * apply: a pinned root would lead its agents into the owner's ledger, and the scan would send their words away.
 */
export async function makeSample(root: string, context: Context): Promise<void> {
  const { home, env, now } = context;
  const userHome = sampleUserHome(home);
  const stageHome = join(userHome, 'ledgerbar');
  const { dataFolder } = new MemoryPlaces(readSettings(home), env);
  const stageEnv = { HOME: userHome, USERPROFILE: userHome, WORKBUDDY_DATA_FOLDER_NAME: dataFolder };

  // An earlier attempt may have been cut short.
  await removeSample(root, context);
  try {
    await playStory(await Stage.open({ root, home: stageHome, env: stageEnv, endsAt: now() }));
    adoptRecords(stageHome, home);
    await saveRecent(home, root, {});
  } catch (error) {
    await removeSample(root, context);
    throw error;
  }
}
