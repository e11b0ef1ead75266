import { forEachPaced } from '../../fs/pace';
import { pendingHandOffs } from '../../parked/hand-offs';
import { beforeScanOf, cleanTitle, isOpen, type Item, sessionOf } from '../../parked/item';
import { repositoryFinder } from '../../parked/project';
import { similarItem } from '../../parked/similar';
import type { ParkedStore } from '../../parked/store';
import { oneLine, shorten } from '../../text/text';
import type { Repository } from './repository';

const EXCERPT_CHARACTERS = 160;

/** The part of a workspace that the rows are made from. */
interface Workspace {
  options: { home: string };
  repositories: Repository[];
  parked: ParkedStore;
}

export interface ParkedRow extends Pick<Item, 'id' | 'title' | 'kind' | 'origin' | 'status'> {
  /** The listed repository that it belongs to, if any, and the name of its project. */
  repo: string | undefined;
  name: string;
  session: string;
  /** Only a name that somebody gave the session. Its id means nothing to the owner. */
  sessionName: string | undefined;
  /** The start of its text, on one line. */
  excerpt: string;
  /** When it was parked, or for a closed one last changed. */
  at: number;
  /** The scan closed it, or parked it in the first place. */
  isByScan: boolean;
  isFromScan: boolean;
  /** It waits for an agent's next turn. */
  isQueued: boolean;
  hasSimilar: boolean;
}

export function finderIn({ repositories }: Workspace): (project: string) => string | undefined {
  return repositoryFinder(
    repositories.map(({ root, checkouts }) => ({ root, roots: checkouts.map((checkout) => checkout.root) })),
  );
}

export function parkedRow(
  item: Item,
  repo: string | undefined,
  similar: Item | undefined,
  isQueued: boolean,
): ParkedRow {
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
    sessionName: typeof item.sessionName === 'string' ? item.sessionName : undefined,
    excerpt: shorten(oneLine(item.body.trimStart().slice(0, 2 * EXCERPT_CHARACTERS)), EXCERPT_CHARACTERS),
    at: Date.parse(isOpen(item) ? item.createdAt : item.updatedAt) || 0,
    isByScan: beforeScanOf(item) !== undefined,
    isFromScan: item.source === 'scan',
    isQueued,
    hasSimilar: similar !== undefined,
  };
}

/** Newest first. */
export async function parkedRows(workspace: Workspace, isWanted: (item: Item) => boolean): Promise<ParkedRow[]> {
  const repoOf = finderIn(workspace);
  const queued = new Set(pendingHandOffs(workspace.options.home).map(({ id }) => id));
  const rows: ParkedRow[] = [];
  await forEachPaced(workspace.parked.items.filter(isWanted), (item) => {
    const similar = similarItem(item, (id) => workspace.parked.cached(id));
    rows.push(parkedRow(item, repoOf(item.project), similar, queued.has(item.id)));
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
