import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../fs/paths';
import { branchOf, checkoutOf, worktreesOf } from '../git/checkout';
import { uncommittedArchives } from '../git/uncommitted';
import { ledgerIn } from '../ledger/locate';
import { unlessRefused } from '../text/refusal';

/** The sign-offs that git does not have yet, in a repository's ledger and in its worktrees' copies. */
export async function uncommittedSignoffs(repo: string) {
  const found: { root: string; repo: string; slug: string; branch: string | undefined }[] = [];
  for (const root of [repo, ...worktreesOf(repo).roots]) {
    const folder = unlessRefused(() => ledgerIn(root))?.folder;
    const checkout = folder && checkoutOf(realPath(folder));
    if (!folder || !checkout || !existsSync(join(folder, 'archived'))) continue;
    const branch = branchOf(checkout);
    for (const slug of await uncommittedArchives(realPath(folder))) found.push({ root, repo, slug, branch });
  }
  return found;
}
