import { statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { realPath, upwardFrom } from '../fs/paths';
import {
  branchOf,
  type Checkout,
  checkoutAt,
  checkoutOf,
  isBare,
  isLinkedWorktree,
  linkedWorktrees,
  mainCheckoutOf,
} from './checkout';

/** Where a task is worked on, in words that hold no path and so can be committed. */
export interface Workplace {
  /** For a detached HEAD, the start of its commit. */
  branch: string | undefined;
  /** Undefined for the main checkout. */
  worktree: string | undefined;
}

/**
 * Git's name for a worktree outlasts a move and any change of branch. It gives the name out again once the worktree is
 * removed, so the time at which it was made is part of this one.
 */
function worktreeId(checkout: Checkout): string | undefined {
  if (!isLinkedWorktree(checkout)) return undefined;
  const madeAt = statSync(join(checkout.gitFolder, 'commondir'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return `${basename(checkout.gitFolder)}@${Math.floor(madeAt).toString(36)}`;
}

export function workplaceOf(checkout: Checkout | undefined): Workplace {
  return { branch: checkout && branchOf(checkout), worktree: checkout && worktreeId(checkout) };
}

/**
 * The checkout in which a caller works on the ledger at `root`, given the folders that it names or stands in. A linked
 * worktree comes first, because a caller in one may well name the main checkout, where the ledger is.
 */
export function callersCheckout(root: string, folders: string[]): Checkout | undefined {
  const ledgers = checkoutOf(root);
  if (!ledgers) return undefined;
  const repository = realPath(ledgers.commonFolder);
  const candidates = folders.flatMap((folder) => {
    const around = [...upwardFrom(realPath(folder))].flatMap((each) => checkoutAt(each) ?? []);
    return around.find(({ commonFolder }) => realPath(commonFolder) === repository) ?? [];
  });
  return candidates.find(isLinkedWorktree) ?? candidates[0] ?? ledgers;
}

function checkoutAtPlace(ledgers: Checkout, { branch, worktree }: Workplace): Checkout | undefined {
  const mainTop = isBare(ledgers) ? undefined : mainCheckoutOf(ledgers);
  const main = mainTop === undefined ? ledgers : (checkoutAt(mainTop) ?? ledgers);
  const all = [main, ...linkedWorktrees(ledgers.commonFolder)];
  const recorded = worktree === undefined ? main : all.find((each) => worktreeId(each) === worktree);
  const isOnBranch = (checkout: Checkout) => branchOf(checkout) === branch;
  if (recorded && isOnBranch(recorded)) return recorded;
  return all.find(isOnBranch) ?? recorded;
}

/**
 * Where a task's code is: the folder that stands for the ledger's `root` in the checkout where the task is worked on.
 * Undefined once that worktree is removed, unless another checkout has the task's branch.
 */
export function workRootOf(root: string, place: Workplace): string | undefined {
  const ledgers = checkoutOf(root);
  if (!ledgers || (place.branch === undefined && place.worktree === undefined)) return root;
  const checkout = checkoutAtPlace(ledgers, place);
  return checkout && join(checkout.top, relative(ledgers.top, root));
}
