import { join, posix, relative, sep } from 'node:path';
import { limits } from '../fs/limits';
import { realPath } from '../fs/paths';
import { readBytes } from '../fs/read';
import { checkoutOf } from '../git/checkout';
import { branchToCommitOn } from '../git/commit-readiness';
import { FolderCommit } from '../git/folder-commit';
import { openGit } from '../git/runner';
import { splitLines } from '../text/lines';
import { refusal, unlessRefused } from '../text/refusal';
import { conflictLine } from './format/conflicts';
import { parseTaskPath, paths, WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';
import { holdLedger, type WriteOptions } from './write';

function assertNoMarkers(top: string, files: string[]): void {
  for (const path of files) {
    const bytes = unlessRefused(() => readBytes(join(top, path), limits.logBytes));
    const line = bytes?.includes('<<<<<<<') && conflictLine(splitLines(bytes.toString()));
    if (line) throw refusal('commit.conflict', { path, line });
  }
}

/** A commit that left out a task would lose it for whoever pulls. The log or the checkpoint may be ignored on purpose. */
function assertNotIgnored(folder: string, ignored: string[]): void {
  const isMissed = (path: string) => path === paths.index || parseTaskPath(path) !== undefined;
  const path = ignored.find((each) => isMissed(posix.relative(`/${folder}`, `/${each}`)));
  if (path) throw refusal('commit.ignored', { path });
}

/** Commits the files of the ledger's folder and nothing else. With nothing to commit, it gives no commit. */
export async function commitLedger(ledger: Ledger, message: string, options: WriteOptions) {
  // A linked ledger's files belong to the checkout that the link leads to.
  const realFolder = realPath(ledger.folder);
  const checkout = checkoutOf(realFolder);
  if (!checkout) throw refusal('commit.no-repository', { path: realFolder });
  const git = await openGit(checkout.top);
  if (!git) throw refusal('commit.no-git');
  const branch = await branchToCommitOn(git, checkout);

  const folder = relative(checkout.top, realFolder).replaceAll(sep, '/') || '.';
  const pathspecs = [`:(literal)${folder}`, `:(literal,exclude)${posix.join(folder, WORK_FOLDER)}`];
  const pending = new FolderCommit(git, checkout, branch, pathspecs);
  try {
    // The lock is given back before signing, which may wait for the owner while agents want to write.
    const files = await holdLedger(ledger, options, async () => {
      const { changed, ignored } = await pending.capture();
      assertNotIgnored(folder, ignored);
      assertNoMarkers(checkout.top, changed);
      return changed;
    });
    const commit = files.length > 0 ? await pending.finish(message) : undefined;
    return { commit, branch: branch.replace(/^refs\/heads\//, ''), checkout: checkout.top, files };
  } finally {
    pending.discard();
  }
}
