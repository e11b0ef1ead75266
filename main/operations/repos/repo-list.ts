import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { refusal } from '../../text/refusal';
import { MemoryPlaces } from '../../memory/places';
import { checkoutOf, repositoryRoot } from '../../git/checkout';
import { isRemoved, listRecent, type RepoPreferences, saveRecent } from '../../repos/recent';
import { scanForLedgers, type ScanControl } from '../../repos/scan';
import { readSettings } from '../../settings/settings';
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
export async function scanFolder(path: string, context: Context, control: ScanControl = {}) {
  const places = new MemoryPlaces(readSettings(context.home), context.env);
  const hasMemory: ScanControl['hasMemory'] = (folder, entries) =>
    entries.some(({ name }) => name === places.dataFolder) && places.hasProjectMemory(folder);
  const { found, ...scan } = await scanForLedgers(existingPath(path, context.cwd), { ...control, hasMemory });
  const listed = new Set(listRecent(context.home).map((record) => record.root));
  const roots = [...new Set(found.map(repositoryRoot))];
  const added = roots.filter((root) => !listed.has(root) && !isRemoved(context.home, root));
  for (const root of added) await saveRecent(context.home, root, {});
  await context.onWritten?.({ kind: 'repository-list' });
  return {
    ...scan,
    found: roots,
    added,
    message: `Found ${roots.length} in ${scan.folders} folders; ${added.length} new.`,
  };
}
