import type { Dirent } from 'node:fs';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { refusal, unlessFailed } from '../../text/refusal';
import { MemoryPlaces } from '../../memory/places';
import { checkoutOf, repositoryRoot } from '../../git/checkout';
import { isRemoved, listRecent, type RepoPreferences, saveRecent } from '../../repos/recent';
import { discoverFolders, type DiscoveryControl } from '../../repos/discover';
import { readSettings } from '../../settings/settings';
import type { Context } from '../define';
import { existingPath } from '../../fs/existing-path';
import { searchUpward } from '../../ledger/find';
import { LEDGER_FOLDERS } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';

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

/** What was found before a cancel is kept. A repository that the owner removed stays removed. */
export async function discoverRepositories(path: string, context: Context, control: DiscoveryControl = {}) {
  const places = new MemoryPlaces(readSettings(context.home), context.env);
  function hasLedgerOrMemory(folder: string, entries: Dirent[]): boolean {
    // The names come first, because they cost no further look at the disk.
    const has = (wanted: string) => entries.some(({ name }) => name === wanted);
    if (LEDGER_FOLDERS.some(has) && unlessFailed(() => ledgerIn(folder))) return true;
    return has(places.dataFolder) && places.hasProjectMemory(folder);
  }
  const { found, ...progress } = await discoverFolders(existingPath(path, context.cwd), hasLedgerOrMemory, control);
  const listed = new Set(listRecent(context.home).map((record) => record.root));
  const roots = [...new Set(found.map(repositoryRoot))];
  const removed = roots.filter((root) => isRemoved(context.home, root));
  const added = roots.filter((root) => !listed.has(root) && !removed.includes(root));
  for (const root of added) await saveRecent(context.home, root, {});
  await context.onWritten?.({ kind: 'repository-list' });
  const leftOut = removed.map((root) => `\nLeft out ${root}, which you removed. "ledgerbar repos add" brings it back.`);
  return {
    ...progress,
    found: roots,
    added,
    removed,
    message: `Found ${roots.length} in ${progress.folders} folders; ${added.length} new.${leftOut.join('')}`,
  };
}
