import { statSync } from 'node:fs';
import { latestSessions } from '../../agents/sessions/all';
import { realPath } from '../../fs/paths';
import { checkoutOf, repositoryRoot } from '../../git/checkout';
import { isRemoved, listRecent } from '../../repos/recent';
import { usualCodeFolders } from '../../repos/usual-folders';
import { unlessFailed } from '../../text/refusal';

const SESSIONS_READ = 50;

const isFolder = (path: string) => unlessFailed(() => statSync(path).isDirectory()) ?? false;

/** The git repositories in which connected agents have worked, the latest first. */
function workedIn(home: string): string[] {
  const folders = latestSessions(home, SESSIONS_READ).map(({ cwd }) => cwd);
  const tops = folders.filter(isFolder).flatMap((folder) => checkoutOf(folder)?.top ?? []);
  return [...new Set(tops.map(repositoryRoot))];
}

/** The folders that are worth a scan. `home` is Ledgerbar's, and `homeFolder` the user's. */
export function suggestFolders(home: string, homeFolder: string, platform: NodeJS.Platform) {
  // A link, or a file system that ignores case, gives one folder several names.
  const usual = [...new Set(usualCodeFolders(platform, homeFolder).filter(isFolder).map(realPath))];
  // A home folder that is under git for its dotfiles is not a project.
  const known = new Set([realPath(homeFolder), ...usual, ...listRecent(home).map(({ root }) => root)]);
  return { usual, worked: workedIn(home).filter((root) => !known.has(root) && !isRemoved(home, root)) };
}
