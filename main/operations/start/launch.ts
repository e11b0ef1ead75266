import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkoutOf } from '../../git/checkout';
import { makeWorktree, type NewWorktree } from '../../git/new-worktree';
import { refusal } from '../../text/refusal';

/**
 * Calls `launch` with the folder for the agent: `folder` itself, or the same place in a new worktree that is named
 * after `slug`. If the launch throws, the worktree is taken away again.
 */
export async function launchIn<T>(
  { folder, slug }: { folder: string; slug: string },
  wantsWorktree: boolean,
  launch: (cwd: string) => Promise<T>,
): Promise<{ outcome: T; worktree?: NewWorktree }> {
  if (!wantsWorktree) return { outcome: await launch(folder) };
  const checkout = checkoutOf(folder);
  if (!checkout) throw refusal('start.no-repository', { folder });
  const worktree = await makeWorktree(checkout.top, slug);
  try {
    const cwd = join(worktree.top, relative(checkout.top, folder));
    if (!existsSync(cwd)) throw refusal('start.folder-not-committed', { folder });
    return { outcome: await launch(cwd), worktree };
  } catch (error) {
    await worktree.discard();
    throw error;
  }
}
