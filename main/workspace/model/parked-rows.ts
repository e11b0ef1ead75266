import { forEachPaced } from '../../fs/pace';
import { pendingHandOffs } from '../../parked/hand-offs';
import { beforeScanOf, cleanTitle, isBodyTyped, isOpen, type Item, sessionOf } from '../../parked/item';
import { repositoryFinder } from '../../parked/project';
import { similarItem } from '../../parked/similar';
import type { ParkedStore } from '../../parked/store';
import { oneLine, shorten } from '../../text/text';
import type { Repository } from './repository';
import { labelled } from '../../repos/sample';

const EXCERPT_CHARACTERS = 160;
/** Far more than is shown, so that a mark which opens in the excerpt is seen to close. */
const PARSED_CHARACTERS = 1000;
/** A text without any of these reads the same as Markdown, and needs no parser. */
const MAY_BE_MARKUP = /[*_`~[<>#|\\&]|^\s*([-+=]|\d+[.)])/m;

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

const openingOf = ({ body }: Item) => body.trimStart().slice(0, PARSED_CHARACTERS);
/** What the owner typed is shown as they typed it. */
const hasMarkup = (item: Item) => !isBodyTyped(item) && MAY_BE_MARKUP.test(openingOf(item));

/** Gives the function that makes the excerpt of any of these items. The parser is slow to load, so only if one needs it. */
export async function excerptsFor(items: Item[]): Promise<(item: Item) => string> {
  const parser = items.some(hasMarkup) ? await import('../../text/plain-text') : undefined;
  return (item) => {
    const words = parser && hasMarkup(item) ? parser.plainText(openingOf(item)) : openingOf(item);
    return shorten(oneLine(words), EXCERPT_CHARACTERS);
  };
}

interface RowFacts extends Pick<ParkedRow, 'repo' | 'excerpt' | 'isQueued'> {
  home: string;
  similar: Item | undefined;
}

export function parkedRow(item: Item, { home, repo, similar, excerpt, isQueued }: RowFacts): ParkedRow {
  const { id, title, kind, origin, status, project } = item;
  return {
    id,
    title: cleanTitle(title),
    kind,
    origin,
    status,
    repo,
    name: labelled((repo ?? project).split(/[\\/]/).findLast(Boolean) ?? '', home, project),
    session: sessionOf(item),
    sessionName: typeof item.sessionName === 'string' ? item.sessionName : undefined,
    excerpt,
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
  const { home } = workspace.options;
  const items = workspace.parked.items.filter(isWanted);
  const excerptOf = await excerptsFor(items);
  const queued = new Set(pendingHandOffs(home).map(({ id }) => id));
  const rows: ParkedRow[] = [];
  await forEachPaced(items, (item) => {
    const similar = similarItem(item, (id) => workspace.parked.cached(id));
    const repo = repoOf(item.project);
    rows.push(parkedRow(item, { home, repo, similar, excerpt: excerptOf(item), isQueued: queued.has(item.id) }));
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
