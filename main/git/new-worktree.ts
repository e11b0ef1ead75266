// Makes a worktree on a new branch, whole or not at all. Nothing that the repository configures is run.
import { lstatSync, rmSync } from 'node:fs';
import { refusal } from '../text/refusal';
import { type Git, openGit, outputOf } from './runner';

/** Checking out a large repository takes far longer than git's other commands here. */
const CHECKOUT = { timeoutMs: 10 * 60_000 };
const NAME_CHARACTERS = 60;

export interface NewWorktree {
  top: string;
  branch: string;
  /** Whether it still holds nothing but the commit that it was made from. */
  isUntouched: () => Promise<boolean>;
  /** Takes the worktree and its branch away again, with whatever is in them. */
  discard: () => Promise<void>;
}

async function requireGit(top: string): Promise<Git> {
  const git = await openGit(top);
  if (!git) throw refusal('start.no-git');
  return git;
}

/** A name that no branch has, and whose folder beside the checkout is not there yet. */
async function freePlace(git: Git, checkoutTop: string, wanted: string) {
  const refs = await outputOf(git, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads', 'refs/tags']);
  // A branch `a/b` rules out `a`, and some file systems take `A` for `a`.
  const taken = new Set(['HEAD', ...refs.split('\n')].map((name) => name.replace(/\/.*/, '').toLowerCase()));
  const stem = Array.from(wanted.replaceAll('.', '-')).slice(0, NAME_CHARACTERS).join('');
  for (let number = 1; ; number++) {
    const branch = number === 1 ? stem : `${stem}-${number}`;
    const top = `${checkoutTop}-${branch}`;
    if (!taken.has(branch.toLowerCase()) && !lstatSync(top, { throwIfNoEntry: false })) return { branch, top };
  }
}

async function holdsOnly(top: string, commit: string): Promise<boolean> {
  const git = await openGit(top);
  const head = await git?.(['rev-parse', 'HEAD']);
  const status = await git?.([
    'status',
    '--porcelain',
    '--ignored',
    '--untracked-files=normal',
    '--ignore-submodules=dirty',
  ]);
  return head?.output.trim() === commit && status?.ok === true && status.output === '';
}

/** It is put beside the checkout at `from`, and starts at that checkout's commit. `name` is a slug. */
export async function makeWorktree(from: string, name: string): Promise<NewWorktree> {
  const git = await requireGit(from);
  const { branch, top } = await freePlace(git, from, name);
  const head = await git(['rev-parse', '--verify', '--quiet', 'HEAD^{commit}']);
  if (!head.ok) throw refusal('start.no-commit');
  const commit = head.output.trim();

  // Git refuses a branch that exists, so from here on the branch is ours to delete.
  await outputOf(git, ['branch', '--no-track', branch, commit]);
  const deleteBranch = () => git(['branch', '--delete', '--force', branch]);
  try {
    await outputOf(git, ['worktree', 'add', '--no-checkout', top, branch]);
  } catch (error) {
    await deleteBranch();
    throw error;
  }

  async function discard(): Promise<void> {
    rmSync(top, { recursive: true, force: true, maxRetries: 3 });
    await git(['worktree', 'remove', '--force', top]);
    await deleteBranch();
  }
  try {
    // A config can name filters for one branch or folder only, so they are looked up and turned off from inside it.
    await outputOf(await requireGit(top), ['reset', '--hard', '--quiet', '--no-recurse-submodules'], CHECKOUT);
  } catch (error) {
    await discard();
    throw error;
  }
  return { top, branch, discard, isUntouched: () => holdsOnly(top, commit) };
}
