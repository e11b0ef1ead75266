import { checkoutOf } from '../../git/checkout';
import { openGit } from '../../git/runner';
import type { ReviewedTask } from '../changes/task';
import { type Snapshot, TaskStore } from '../rounds/task-store';
import { defaultTips, hasLanded } from './detect';
import type { Landing } from './records';

async function openDefaultBranch(top: string) {
  const git = await openGit(top);
  return git && { git, tips: await defaultTips(git) };
}

/**
 * Returns a way to ask whether an open task's changes have landed. The default branch is looked up at once, so that this
 * can go on while the changes are being read. What git cannot tell has not landed.
 */
export function earlyLandingCheck({ ledgersCheckout, task }: ReviewedTask): (changes: Snapshot) => Promise<boolean> {
  const opening = openDefaultBranch(ledgersCheckout.top).catch(() => undefined);
  return async (changes) => {
    const branch = await opening;
    if (!branch) return false;
    return hasLanded(branch.git, branch.tips, { ...changes, startCommit: task.startCommit }).catch(() => false);
  };
}

export const hasAlreadyLanded = (reviewed: ReviewedTask, changes: Snapshot): Promise<boolean> =>
  earlyLandingCheck(reviewed)(changes);

export type Finding = { kind: 'landed' | 'no-round' | 'nothing-new' } | { kind: 'not-landed'; tips: string };

/** Returns a way to look at accepted work, which asks git for each repository's default branch only once. */
export function landingChecker(home: string): (landing: Landing) => Promise<Finding> {
  const knownTips = new Map<string, string[]>();
  return async ({ root, repo, slug, startCommit, checkedTips }) => {
    // The worktree whose own ledger held the task may be gone by now.
    const ledgerRoot = checkoutOf(root) ? root : repo;
    const checkout = checkoutOf(ledgerRoot);
    if (!checkout) return { kind: 'nothing-new' };
    if (knownTips.get(repo)?.join() === checkedTips && checkedTips !== undefined) return { kind: 'nothing-new' };
    const git = await openGit(checkout.top);
    if (!git) return { kind: 'nothing-new' };
    const tips = knownTips.get(repo) ?? (await defaultTips(git));
    knownTips.set(repo, tips);
    if (tips.join() === checkedTips) return { kind: 'nothing-new' };
    const round = new TaskStore(home, checkout, ledgerRoot, slug).round('latest');
    if (!round) return { kind: 'no-round' };
    const isLanded = await hasLanded(git, tips, { ...round, startCommit });
    return isLanded ? { kind: 'landed' } : { kind: 'not-landed', tips: tips.join() };
  };
}
