import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { realPath } from '../fs/paths';
import { isLink } from '../fs/read';
import { refusal } from '../text/refusal';
import { type Checkout, isLinkedWorktree } from './checkout';
import type { Git } from './runner';

/** What git keeps in its folder while a command waits to be continued, and that command. */
const UNFINISHED = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function assertNothingUnfinished({ gitFolder }: Checkout): void {
  const unfinished = Object.entries(UNFINISHED).find(([name]) => existsSync(join(gitFolder, name)));
  if (unfinished) throw refusal('commit.unfinished', { command: unfinished[1] });
}

/** A downloaded folder can have a `.git` that leads to another of the owner's repositories, which must get no commit. */
async function ownsGitFolder(git: Git, checkout: Checkout): Promise<boolean> {
  const { top, gitFolder } = checkout;
  if (gitFolder === join(top, '.git')) return !isLink(gitFolder) && !existsSync(join(gitFolder, 'commondir'));
  if (isLinkedWorktree(checkout)) return true;
  // A submodule's git folder names its checkout.
  const { ok, output } = await git(['config', '--local', 'core.worktree']);
  return ok && realPath(resolve(gitFolder, output.trim())) === top;
}

async function hasIdentity(git: Git): Promise<boolean> {
  // Git would otherwise make up an address from the machine's name.
  const settings: Record<string, string> = process.env.EMAIL ? {} : { 'user.useConfigOnly': 'true' };
  const roles = await Promise.all(
    ['AUTHOR', 'COMMITTER'].map((role) => git(['var', `GIT_${role}_IDENT`], { settings })),
  );
  return roles.every(({ ok }) => ok);
}

/** Refuses a checkout that cannot take a commit now. Gives the full name of the branch that would get it. */
export async function branchToCommitOn(git: Git, checkout: Checkout): Promise<string> {
  const opened = await git(['rev-parse', '--git-dir']);
  if (!opened.ok) throw refusal('commit.failed', { detail: opened.complaint.trim() });
  if (!(await ownsGitFolder(git, checkout))) throw refusal('commit.foreign-git-folder', { path: checkout.top });
  assertNothingUnfinished(checkout);
  const branch = await git(['symbolic-ref', '--quiet', 'HEAD']);
  if (!branch.ok) throw refusal('commit.detached');
  if (!(await hasIdentity(git))) throw refusal('commit.no-identity');
  return branch.output.trim();
}
