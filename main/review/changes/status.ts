import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '../../fs/limits';
import { fieldsOf, type Git } from '../../git/runner';
import { unlessFailed } from '../../text/refusal';
import { unwatchedEdits } from './unwatched';
import { type Version, versionInGit } from './version';

/** A path that is not as it was last committed. */
export interface Uncommitted {
  /** As it is in HEAD. */
  committed: Version | undefined;
  state: 'tracked' | 'untracked' | 'deleted' | 'repository';
  /** The mode that git sees on the disk, if it tracks the file. */
  mode?: string;
}

export interface Status {
  /** Undefined before the first commit. */
  head: string | undefined;
  paths: Map<string, Uncommitted>;
}

// Looking into a submodule would have git run there with that repository's filters.
const OPTIONS = ['--untracked-files=all', '--no-renames', '--ignore-submodules=dirty', '--branch', '--no-ahead-behind'];

/** See "Porcelain Format Version 2" in git-status(1). For a conflict, HEAD's side is the second stage. */
const LAYOUTS: Record<string, { headMode: number; diskMode: number; headId: number; path: number } | undefined> = {
  '1': { headMode: 3, diskMode: 5, headId: 6, path: 8 },
  u: { headMode: 4, diskMode: 6, headId: 8, path: 10 },
};

async function gitStatus(git: Git): Promise<Status> {
  const records = await fieldsOf(git, ['status', '--porcelain=v2', '-z', ...OPTIONS], { maxBytes: 256 * MEGABYTE });
  const status: Status = { head: undefined, paths: new Map() };
  for (const record of records) {
    const layout = LAYOUTS[record.charAt(0)];
    if (layout) {
      const words = record.split(' ');
      const mode = versionInGit(words[layout.diskMode])?.mode;
      const committed = versionInGit(words[layout.headMode], words[layout.headId]);
      status.paths.set(words.slice(layout.path).join(' '), { committed, mode, state: mode ? 'tracked' : 'deleted' });
    } else if (record.startsWith('? ')) {
      const path = record.slice(2).replace(/\/$/, '');
      const state = record.endsWith('/') ? 'repository' : 'untracked';
      // A file that was taken out of the index but is still there is listed twice.
      status.paths.set(path, { committed: status.paths.get(path)?.committed, state });
    } else {
      status.head ??= /^# branch\.oid (\w+)$/.exec(record)?.[1];
    }
  }
  return status;
}

/** The one step of a review that looks at every file of the checkout. */
export async function readStatus(git: Git, top: string): Promise<Status> {
  const unwatched = unwatchedEdits(git, top);
  // Where both fail, the complaint of `git status` is the one to pass on.
  unwatched.catch(() => undefined);
  const status = await gitStatus(git);
  for (const { path, staged } of await unwatched) {
    const { committed } = status.paths.get(path) ?? { committed: staged };
    const isFile = unlessFailed(() => !lstatSync(join(top, path)).isDirectory());
    status.paths.set(path, { committed, mode: staged.mode, state: isFile ? 'tracked' : 'deleted' });
  }
  return status;
}
