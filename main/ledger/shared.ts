// Which checkout of a repository keeps the ledger that all of them read and write.
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import {
  bareRepositoryAt,
  branchOf,
  type Checkout,
  checkoutOf,
  firstLine,
  HOME_MARK,
  isBare,
  isLinkedWorktree,
  isMainCheckout,
  linkedWorktrees,
  mainCheckoutOf,
} from '../git/checkout';
import { listRecent } from '../repos/recent';
import { ledgerbarHome } from '../settings/home';
import { unlessFailed, unlessRefused } from '../text/refusal';
import type { Ledger } from './ledger';
import { ledgerIn } from './locate';

const NEVER = Number.MAX_SAFE_INTEGER;

const writtenAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? NEVER;

/** Where git does not say which the main checkout is, it may be above the worktree, or a recent repository. */
function guessMainTop(checkout: Checkout): string | undefined {
  if (isBare(checkout)) return undefined;
  const recent = unlessFailed(() => listRecent(ledgerbarHome())) ?? [];
  return [dirname(checkout.top), ...recent.map(({ root }) => root)]
    .flatMap((folder) => checkoutOf(folder)?.top ?? [])
    .find((top) => isMainCheckout(top, checkout.commonFolder));
}

/** The checkouts of one repository, seen from one of them. The methods take a folder of that one. */
export class Checkouts {
  readonly mainTop: string | undefined;
  #linked: Checkout[] | undefined;

  private constructor(readonly own: Checkout) {
    this.mainTop = isLinkedWorktree(own) ? (mainCheckoutOf(own) ?? guessMainTop(own)) : own.top;
  }

  /** Undefined outside a repository. */
  static around(folder: string): Checkouts | undefined {
    const own = bareRepositoryAt(folder) ?? checkoutOf(folder);
    return own && new Checkouts(own);
  }

  #samePlaceIn(top: string, folder: string): string {
    return join(top, relative(this.own.top, folder));
  }

  /** None for a folder that only claims to be a worktree. */
  #worktrees(): Checkout[] {
    const { gitFolder, commonFolder } = this.own;
    this.#linked ??= gitFolder === commonFolder || isLinkedWorktree(this.own) ? linkedWorktrees(commonFolder) : [];
    return this.#linked;
  }

  /** The worktree that has kept the ledger so far, else the default branch's, else the oldest. */
  #preferred(worktrees: Checkout[]): Checkout | undefined {
    const defaultBranch = branchOf({ ...this.own, gitFolder: this.own.commonFolder });
    const ranked = worktrees.map((checkout) => ({
      checkout,
      markedAt: writtenAt(join(checkout.gitFolder, HOME_MARK)),
      branchRank: branchOf(checkout) === defaultBranch ? 0 : 1,
      // Git writes this file once, when it adds the worktree.
      addedAt: writtenAt(join(checkout.gitFolder, 'commondir')),
    }));
    ranked.sort((a, b) => a.markedAt - b.markedAt || a.branchRank - b.branchRank || a.addedAt - b.addedAt);
    return ranked[0]?.checkout;
  }

  mainLedger(folder: string): Ledger | undefined {
    return this.mainTop === undefined ? undefined : ledgerIn(this.#samePlaceIn(this.mainTop, folder));
  }

  /** The ledger of a repository that is bare, or whose main checkout is on a branch without one. */
  standIn(folder: string): Ledger | undefined {
    const ledgerOf = ({ top }: Checkout) => unlessRefused(() => ledgerIn(this.#samePlaceIn(top, folder)));
    const chosen = this.#preferred(this.#worktrees().filter(ledgerOf));
    return chosen ? ledgerOf(chosen) : ledgerIn(folder);
  }

  /** A folder that only this checkout has keeps its ledger, which reaches the main checkout when the folder does. */
  placeForNewLedger(folder: string): string {
    const top = this.mainTop === undefined || isBare(this.own) ? this.#preferred(this.#worktrees())?.top : this.mainTop;
    const place = top === undefined ? folder : this.#samePlaceIn(top, folder);
    return existsSync(place) ? place : folder;
  }
}

/** The ledger that all checkouts share for exactly this folder. */
export function sharedLedgerIn(folder: string): Ledger | undefined {
  const checkouts = Checkouts.around(folder);
  return checkouts ? (checkouts.mainLedger(folder) ?? checkouts.standIn(folder)) : ledgerIn(folder);
}

/** After a write, marks the checkout that keeps the ledger, where the repository's layout alone does not tell. */
export function keepAsHome({ root }: Ledger): void {
  // A sandbox may allow writing the ledger but not the git folder.
  unlessFailed(() => {
    const checkout = checkoutOf(root);
    if (!checkout || checkout.gitFolder === join(checkout.top, '.git')) return;
    const mark = join(checkout.gitFolder, HOME_MARK);
    const markedTop = firstLine(mark);
    // A copy of the main checkout names the same git folder, and must not draw the worktrees away from the original.
    const isMarked = markedTop && (isLinkedWorktree(checkout) || isMainCheckout(markedTop, checkout.gitFolder));
    // Any folder can name any other as its git folder, so only a real one is written to.
    const isReal = existsSync(join(checkout.gitFolder, 'HEAD'));
    if (!isMarked && isReal && sharedLedgerIn(root)?.root === root) writeFileSync(mark, `${checkout.top}\n`);
  });
}
