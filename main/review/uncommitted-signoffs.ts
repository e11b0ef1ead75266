import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { branchOf, checkoutOf, worktreesOf } from '../git/checkout';
import { uncommittedArchives } from '../git/uncommitted';
import { ledgerIn } from '../ledger/locate';
import { unlessRefused } from '../text/refusal';

/** Sign-offs that would be lost if their worktree were removed now. */
export async function uncommittedSignoffs(repo: string) {
  const found: { root: string; repo: string; slug: string; branch: string | undefined }[] = [];
  for (const root of worktreesOf(repo).roots) {
    const folder = unlessRefused(() => ledgerIn(root))?.folder;
    const checkout = checkoutOf(root);
    if (!folder || !checkout || !existsSync(join(folder, 'archived'))) continue;
    const branch = branchOf(checkout);
    for (const slug of await uncommittedArchives(folder)) found.push({ root, repo, slug, branch });
  }
  return found;
}
