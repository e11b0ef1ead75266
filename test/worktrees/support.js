import { join } from 'node:path';
import { commitAll, git } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { ownCopyAt } from '../support/own-copy';

/** A repository with committed tasks, a home of its own, and a clock that moves on a minute at each look. */
export async function repository(...slugs) {
  let time = Date.parse('2026-03-02T12:00:00Z');
  const shared = { home: tempFolder(), env: { HOME: tempFolder() }, now: () => (time += 60_000) };
  const main = ledgerAt(tempFolder(), shared);
  await main.run('init');
  for (const slug of slugs) await main.run('add', { slug, title: `Task ${slug}` });
  commitAll(main.root);
  /** `old` runs operations on the worktree's own copy, as 0.1.0 did. */
  function worktree(branch, root = join(tempFolder(), branch)) {
    git(main.root, 'worktree', 'add', '-b', branch, root);
    return { ...ledgerAt(root, shared), old: ownCopyAt(root, shared).run };
  }
  return { main, worktree, shared };
}

export const listed = async ({ run }) => (await run('list')).tasks.map(({ slug, state }) => `${slug} ${state}`).sort();

export const inReview = async ({ run }) => (await run('inbox')).review.map(({ slug }) => slug);

export const isClean = ({ root }) => git(root, 'status', '--porcelain') === '';
