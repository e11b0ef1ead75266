import type { Dirent } from 'node:fs';
import { sep } from 'node:path';
import { existingPath } from '../../fs/existing-path';
import { realPath } from '../../fs/paths';
import { checkoutAt, checkoutOf, isLinkedWorktree, repositoryRoot } from '../../git/checkout';
import { LEDGER_FOLDERS } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import { MemoryPlaces } from '../../memory/places';
import { discoverFolders, type DiscoveryControl } from '../../repos/discover';
import { isRemoved, listRecent, saveRecent } from '../../repos/recent';
import { readSettings } from '../../settings/settings';
import { concernsSources, findSources } from '../../sources/find';
import { hasContent, TOOL_NAMES } from '../../sources/tools';
import type { SourceFile, Tool } from '../../sources/types';
import { unlessFailed } from '../../text/refusal';
import type { Context } from '../define';
import { describeScan, type ScanResult } from './scan-report';

type Kind = ScanResult['kinds'][number]['kind'];
const KIND_NAMES: Record<Kind, string> = { ledger: 'Ledger', memory: 'Agent memory', ...TOOL_NAMES };

/** What a folder holds, as far as the names in it tell. */
interface Sighting {
  own: Kind[];
  sources: SourceFile[];
}

/** A submodule is usually somebody else's project, and so are the tasks in it. */
function isOwnCheckout(folder: string): boolean {
  const checkout = checkoutAt(folder);
  return checkout !== undefined && (isLinkedWorktree(checkout) || !checkout.gitFolder.includes(`.git${sep}modules`));
}

/** Undefined for a folder that is no repository. The names come first, because they cost no further look at the disk. */
function sight(folder: string, entries: Dirent[], places: MemoryPlaces): Sighting | undefined {
  const has = (wanted: string) => entries.some(({ name }) => name === wanted);
  const own: Kind[] = [];
  if (LEDGER_FOLDERS.some(has) && unlessFailed(() => ledgerIn(folder))) own.push('ledger');
  if (has(places.dataFolder) && places.hasProjectMemory(folder)) own.push('memory');
  const mayHaveSources = () => entries.some(({ name }) => concernsSources(name));
  if (own.length > 0 || (has('.git') && isOwnCheckout(folder))) {
    // A worktree is listed as its main checkout, whose files are the ones that will be shown.
    return { own, sources: mayHaveSources() ? findSources(repositoryRoot(folder)) : [] };
  }
  // Without git, it takes a tool's own folder to make a project: a TODO.md can lie anywhere.
  const hasToolFolder = entries.some((entry) => entry.isDirectory() && concernsSources(entry.name));
  if (!hasToolFolder || checkoutOf(folder)) return undefined;
  const sources = findSources(folder);
  return sources.some(({ tool }) => tool !== 'checklist') ? { own, sources } : undefined;
}

/** Only a checklist is opened, since a file of that name may be mere prose. */
async function toolsIn(root: string, sources: SourceFile[]): Promise<Tool[]> {
  const trackers = sources.map(({ tool }) => tool).filter((tool) => tool !== 'checklist');
  for (const file of sources.filter(({ tool }) => tool === 'checklist')) {
    const { readSource } = await import('../../sources/read');
    if (hasContent(readSource(root, file))) return ['checklist', ...trackers];
  }
  return trackers;
}

/** Every repository below the folders, with the kinds of tasks that it has. */
async function survey(starts: string[], context: Context, control: DiscoveryControl) {
  const places = new MemoryPlaces(readSettings(context.home), context.env);
  const sightings = new Map<string, Sighting>();
  function isRepository(folder: string, entries: Dirent[]): boolean {
    const sighting = sight(folder, entries, places);
    if (sighting) sightings.set(folder, sighting);
    return sighting !== undefined;
  }
  const { found, ...progress } = await discoverFolders(starts, isRepository, control);
  const kindsByRoot = new Map<string, Kind[]>();
  for (const folder of found) {
    const { own, sources } = sightings.get(folder) as Sighting;
    const root = repositoryRoot(folder);
    kindsByRoot.set(root, [...(kindsByRoot.get(root) ?? []), ...own, ...(await toolsIn(root, sources))]);
  }
  return { progress, kindsByRoot };
}

/**
 * Adds the repositories that have tasks, and names those that have none. What was found before a cancel is kept. A
 * repository that the owner removed stays removed.
 */
export async function scanFolders(paths: string[], context: Context, control: DiscoveryControl = {}) {
  const starts = paths.map((path) => realPath(existingPath(path, context.cwd)));
  const { progress, kindsByRoot } = await survey(starts, context, control);
  const roots = [...kindsByRoot.keys()];
  const listed = new Set(listRecent(context.home).map(({ root }) => root));
  const found = roots.filter((root) => kindsByRoot.get(root)?.length);
  const removed = roots.filter((root) => !listed.has(root) && isRemoved(context.home, root));
  const isNew = (root: string) => !listed.has(root) && !removed.includes(root);
  const added = found.filter(isNew);
  for (const root of added) await saveRecent(context.home, root, {});
  await context.onWritten?.({ kind: 'repository-list' });

  // A repository whose ledger is in a subfolder does have tasks.
  const withTasks = new Set(found.flatMap((root) => [root, checkoutOf(root)?.top]));
  const withoutTasks = roots.filter((root) => isNew(root) && !withTasks.has(root));
  const kinds = (Object.entries(KIND_NAMES) as [Kind, string][])
    .map(([kind, name]) => {
      const repositories = found.filter((root) => kindsByRoot.get(root)?.includes(kind)).length;
      return { kind, name, repositories };
    })
    .filter(({ repositories }) => repositories > 0);
  const result: ScanResult = { ...progress, found, added, removed, kinds, withoutTasks };
  return { ...result, message: describeScan(result) };
}
