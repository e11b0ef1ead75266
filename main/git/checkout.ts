import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { MEGABYTE } from '../fs/limits';
import { realPath, upwardFrom } from '../fs/paths';
import { namesIn, readBytes, readText } from '../fs/read';
import { unlessFailed } from '../text/refusal';
import { askBranch } from './runner';

/** A git working tree, as its own files describe it. Reading them starts no process. */
export interface Checkout {
  top: string;
  gitFolder: string;
  /** The git folder that all worktrees of the repository share. */
  commonFolder: string;
}

export function firstLine(path: string): string | undefined {
  try {
    return readBytes(path, MEGABYTE)?.toString().split('\n', 1)[0]?.trim();
  } catch {
    return undefined;
  }
}

export function checkoutAt(top: string): Checkout | undefined {
  const dotGit = join(top, '.git');
  try {
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) return { top, gitFolder: dotGit, commonFolder: dotGit };
  } catch {
    return undefined;
  }
  const target = /^gitdir: (.+)/.exec(firstLine(dotGit) ?? '')?.[1];
  if (!target) return undefined;
  const gitFolder = realPath(resolve(top, target));
  return { top, gitFolder, commonFolder: resolve(gitFolder, firstLine(join(gitFolder, 'commondir')) ?? '.') };
}

/** The checkout that holds a folder. */
export function checkoutOf(folder: string): Checkout | undefined {
  for (const each of upwardFrom(folder)) {
    const checkout = checkoutAt(each);
    if (checkout) return checkout;
  }
  return undefined;
}

function worktreeTop(gitFolder: string): string | undefined {
  const dotGit = firstLine(join(gitFolder, 'gitdir'));
  return dotGit ? realPath(dirname(resolve(gitFolder, dotGit))) : undefined;
}

/** Both sides must name each other, or any folder could claim to be part of another repository. */
export function isLinkedWorktree({ top, gitFolder, commonFolder }: Checkout): boolean {
  return dirname(gitFolder) === join(commonFolder, 'worktrees') && worktreeTop(gitFolder) === top;
}

/** Whether git still has a worktree listed at a place that it has left, as after `mv`. */
export function wasMovedWithoutGit({ gitFolder, commonFolder }: Checkout): boolean {
  const listedTop = dirname(gitFolder) === join(commonFolder, 'worktrees') ? worktreeTop(gitFolder) : undefined;
  return listedTop !== undefined && checkoutAt(listedTop)?.gitFolder !== gitFolder;
}

/** In a checkout's git folder, this file says that the checkout keeps the repository's ledger, and where it is. */
export const HOME_MARK = 'ledgerbar-home';

/** Whether a folder is the top of the main checkout of the repository with this git folder. */
export const isMainCheckout = (top: string, commonFolder: string): boolean =>
  checkoutAt(top)?.gitFolder === commonFolder;

const configOf = (commonFolder: string) => unlessFailed(() => readText(join(commonFolder, 'config'), MEGABYTE)) ?? '';

export const isBare = ({ commonFolder }: Checkout): boolean => /^\s*bare\s*=\s*true\b/im.test(configOf(commonFolder));

/** A bare repository's own folder, as a checkout with no files. */
export function bareRepositoryAt(top: string): Checkout | undefined {
  const isGitFolder = ['HEAD', 'worktrees'].every((name) => existsSync(join(top, name)));
  return isGitFolder && !checkoutAt(top) ? { top, gitFolder: top, commonFolder: top } : undefined;
}

/**
 * For a linked worktree, the top of its main checkout. Git records where a submodule's is, but not where one made with
 * `--separate-git-dir` is, so that one is known once a ledger was written in it.
 */
export function mainCheckoutOf(checkout: Checkout): string | undefined {
  if (!isLinkedWorktree(checkout)) return undefined;
  const { commonFolder } = checkout;
  if (basename(commonFolder) === '.git') return dirname(commonFolder);
  const configured = /^\s*worktree\s*=\s*"?(.+?)"?\s*$/im.exec(configOf(commonFolder))?.[1];
  return [configured, firstLine(join(commonFolder, HOME_MARK))]
    .flatMap((path) => (path ? realPath(resolve(commonFolder, path)) : []))
    .find((top) => isMainCheckout(top, commonFolder));
}

function worktreeGitFolders(commonFolder: string): string[] {
  const folder = join(commonFolder, 'worktrees');
  return (unlessFailed(() => namesIn(folder)) ?? []).sort().map((name) => folder + sep + name);
}

export function linkedWorktrees(commonFolder: string): Checkout[] {
  return worktreeGitFolders(commonFolder).flatMap((gitFolder) => {
    const top = worktreeTop(gitFolder);
    const checkout = top ? checkoutAt(top) : undefined;
    return checkout?.gitFolder === gitFolder ? [checkout] : [];
  });
}

/** The same place in each other worktree that git lists. It is quick because it does not check that they still are. */
export function worktreeFoldersOf(folder: string): string[] {
  const checkout = checkoutOf(folder);
  if (!checkout) return [];
  const below = relative(checkout.top, folder);
  return worktreeGitFolders(checkout.commonFolder).flatMap((gitFolder) => {
    const dotGit = gitFolder === checkout.gitFolder ? undefined : firstLine(`${gitFolder}${sep}gitdir`);
    return dotGit ? resolve(gitFolder, dotGit, '..', below) : [];
  });
}

/** The branch, or the start of the commit when HEAD is detached. */
export function branchOf({ top, gitFolder }: Checkout): string | undefined {
  const head = firstLine(join(gitFolder, 'HEAD')) ?? '';
  // With the reftable format, HEAD names no real branch, and the tables are binary.
  if (head === 'ref: refs/heads/.invalid') return askBranch(top);
  const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
  return branch ?? /^[0-9a-f]{7}/.exec(head)?.[0];
}

function packedRef(commonFolder: string, ref: string): string | undefined {
  const packed = unlessFailed(() => readBytes(join(commonFolder, 'packed-refs'), 256 * MEGABYTE));
  const end = packed?.indexOf(` ${ref}\n`) ?? -1;
  return end < 0 ? undefined : packed?.toString('latin1', packed.lastIndexOf('\n', end) + 1, end);
}

/** A text that differs whenever the branch or the commit does. */
export function headOf({ gitFolder, commonFolder }: Checkout): string {
  const head = firstLine(join(gitFolder, 'HEAD')) ?? '';
  const ref = /^ref: (refs\/(?!.*\.\.).+)/.exec(head)?.[1];
  if (!ref) return head;
  if (ref === 'refs/heads/.invalid') {
    // The reftable format is binary, but its list of tables changes whenever any ref does.
    const tablesIn = (folder: string) => unlessFailed(() => readText(join(folder, 'reftable/tables.list'), MEGABYTE));
    return [gitFolder, commonFolder].map(tablesIn).join();
  }
  return `${ref} ${firstLine(join(commonFolder, ref)) ?? packedRef(commonFolder, ref) ?? ''}`;
}

/** HEAD's commit, where plain files hold it. They can be read also where git refuses to, as in another user's checkout. */
export const headInFiles = (checkout: Checkout): string | undefined =>
  /(?:^| )([0-9a-f]{40,64})$/.exec(headOf(checkout))?.[1];

/**
 * What a folder is listed as: its real path, or for a linked worktree the same place in the main checkout. The
 * worktrees of a bare repository are listed under that.
 */
export function repositoryRoot(folder: string): string {
  const root = realPath(folder);
  const checkout = checkoutOf(root);
  if (!checkout || !isLinkedWorktree(checkout)) return root;
  const main = mainCheckoutOf(checkout);
  if (!main) return root === checkout.top ? checkout.commonFolder : root;
  const counterpart = join(main, relative(checkout.top, root));
  return existsSync(counterpart) ? counterpart : root;
}

/** For a listed repository: its shared git folder, and the same place in each other linked worktree. */
export function worktreesOf(root: string): { gitFolder: string | undefined; roots: string[] } {
  const checkout = bareRepositoryAt(root) ?? checkoutOf(root);
  if (!checkout) return { gitFolder: undefined, roots: [] };
  const { top, gitFolder, commonFolder } = checkout;
  if (gitFolder !== commonFolder && !isLinkedWorktree(checkout)) return { gitFolder, roots: [] };
  const others = linkedWorktrees(commonFolder).filter((each) => each.top !== top);
  return { gitFolder: commonFolder, roots: others.map((each) => join(each.top, relative(top, root))) };
}

export function repositoryName(root: string): string {
  const name = basename(root);
  return ['.bare', '.git'].includes(name) ? basename(dirname(root)) : name.replace(/\.git$/, '') || root;
}
