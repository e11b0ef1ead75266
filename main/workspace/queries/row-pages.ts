import { byPriority } from '../../ledger/priority';
import { countStates } from '../../ledger/states';
import type { Repository } from '../model/repository';
import { waitsForOwner } from '../model/row-list';
import type { RepoView } from '../model/types';

/** Thousands of rows in one reply would hold up both the app and the page. */
const PAGE_ROWS = 500;
/** More than fit on a screen. */
const TOP_ROWS = 50;

export interface RowPage extends RepoView {
  /** Where there are more rows: the `after` that gives them. */
  nextAfter?: string;
}

/** The rows whose slugs follow `after`. The rows that worktrees give one slug are never parted. */
export function rowPage(repository: Repository, which: 'all' | 'waiting', after = ''): RowPage {
  const rows = repository.rows.filter((row) => row.slug > after && (which === 'all' || waitsForOwner(row)));
  const lastSlug = rows[PAGE_ROWS - 1]?.slug;
  const tasks = lastSlug === undefined ? rows : rows.filter(({ slug }) => slug <= lastSlug);
  return { ...repository.overview(), tasks, nextAfter: tasks.length < rows.length ? lastSlug : undefined };
}

/** The first rows of each state: all that a list shows until it is scrolled. */
export function topRows(repository: Repository): RepoView {
  const taken = countStates([]);
  const top = repository.rows.toSorted(byPriority).filter(({ state }) => {
    taken[state] += 1;
    return taken[state] <= TOP_ROWS;
  });
  // A view keeps its rows by slug, which is how a patch finds them.
  const chosen = new Set(top);
  return { ...repository.overview(), tasks: repository.rows.filter((row) => chosen.has(row)) };
}
