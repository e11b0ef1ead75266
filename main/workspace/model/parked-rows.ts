import { forEachPaced } from '../../fs/pace';
import { beforeScanOf, cleanTitle, isOpen, type Item, sessionOf } from '../../parked/item';
import { repositoryFinder } from '../../parked/project';
import { similarItem } from '../../parked/similar';
import type { ParkedStore } from '../../parked/store';
import type { Repository } from './repository';

/** The part of a workspace that says which repository each item belongs to. */
interface Workspace {
  repositories: Repository[];
  parked: ParkedStore;
}

export interface ParkedRow extends Pick<Item, 'id' | 'title' | 'kind' | 'origin' | 'status'> {
  /** The listed repository that it belongs to, if any, and the name of its project. */
  repo: string | undefined;
  name: string;
  session: string;
  /** When it was parked, or for a closed one last changed. */
  at: number;
  isByScan: boolean;
  hasSimilar: boolean;
}

export function finderIn({ repositories }: Workspace): (project: string) => string | undefined {
  return repositoryFinder(
    repositories.map(({ root, checkouts }) => ({ root, roots: checkouts.map((checkout) => checkout.root) })),
  );
}

export function parkedRow(item: Item, repo: string | undefined, similar: Item | undefined): ParkedRow {
  const { id, title, kind, origin, status, project } = item;
  return {
    id,
    title: cleanTitle(title),
    kind,
    origin,
    status,
    repo,
    name: (repo ?? project).split(/[\\/]/).findLast(Boolean) ?? '',
    session: sessionOf(item),
    at: Date.parse(isOpen(item) ? item.createdAt : item.updatedAt) || 0,
    isByScan: beforeScanOf(item) !== undefined,
    hasSimilar: similar !== undefined,
  };
}

/** Newest first. */
export async function parkedRows(workspace: Workspace, isWanted: (item: Item) => boolean): Promise<ParkedRow[]> {
  const repoOf = finderIn(workspace);
  const rows: ParkedRow[] = [];
  await forEachPaced(workspace.parked.items.filter(isWanted), (item) => {
    const similar = similarItem(item, (id) => workspace.parked.cached(id));
    rows.push(parkedRow(item, repoOf(item.project), similar));
  });
  return rows.sort((a, b) => b.at - a.at);
}

/** Open items, by listed repository. */
export function parkedCounts(workspace: Workspace): Record<string, number> {
  const repoOf = finderIn(workspace);
  const counts: Record<string, number> = {};
  for (const item of workspace.parked.items.filter(isOpen)) {
    const repo = repoOf(item.project) ?? '';
    counts[repo] = (counts[repo] ?? 0) + 1;
  }
  return counts;
}
