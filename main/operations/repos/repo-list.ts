import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { refusal } from '../../text/refusal';
import { checkoutOf, repositoryRoot } from '../../git/checkout';
import { isRemoved, listRecent, type RepoPreferences, saveRecent } from '../../repos/recent';
import type { Context } from '../define';
import { existingPath } from '../../fs/existing-path';
import { searchUpward } from '../../ledger/find';

/** A path inside a repository stands for that repository, and never for a ledger above it. */
function rootFor(path: string): string {
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  const top = checkoutOf(folder)?.top;
  const ledger = searchUpward(folder);
  const isOutside = ledger && top && checkoutOf(ledger.root)?.commonFolder !== checkoutOf(top)?.commonFolder;
  return repositoryRoot(ledger && !isOutside ? ledger.root : (top ?? folder));
}

export async function addRepository(path: string, context: Context) {
  const root = rootFor(existingPath(path, context.cwd));
  await saveRecent(context.home, root, { removed: undefined });
  await context.onWritten?.({ kind: 'repository-list' });
  return { root, message: `Added ${root}.` };
}

/** Takes back a removal. The record has kept the repository's pin, mute and snooze. */
export async function restoreRepository(root: string, context: Context) {
  if (isRemoved(context.home, root)) await saveRecent(context.home, root, { removed: undefined });
  return updateRepository(root, {}, context);
}

export async function updateRepository(path: string, change: RepoPreferences, context: Context) {
  const candidates = [resolve(context.cwd, path), repositoryRoot(resolve(context.cwd, path))];
  const listed = listRecent(context.home).map((record) => record.root);
  const root = candidates.find((candidate) => listed.includes(candidate));
  if (!root) throw refusal('input.not-listed', { path: candidates[0] ?? path });
  await saveRecent(context.home, root, change);
  await context.onWritten?.({ kind: 'repository-list' });
  return { root };
}
