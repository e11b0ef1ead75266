// The panel patches its copy of the rows with this too, so it may not use Node.
import { byPriority } from '../../ledger/priority';
import type { RepoChange, RepoView, RowPatch, TaskRow } from './types';

/** In rows sorted by slug, where the rows of a slug start and end. Worktrees can give one slug several. */
function spanOf(rows: readonly TaskRow[], slug: string): { start: number; end: number } {
  let start = 0;
  let limit = rows.length;
  while (start < limit) {
    const middle = Math.floor((start + limit) / 2);
    if ((rows[middle] as TaskRow).slug < slug) start = middle + 1;
    else limit = middle;
  }
  let end = start;
  while (rows[end]?.slug === slug) end++;
  return { start, end };
}

export function rowsOfSlug(rows: readonly TaskRow[], slug: string): TaskRow[] {
  const { start, end } = spanOf(rows, slug);
  return rows.slice(start, end);
}

/** The rows after a patch, still sorted by slug. Those that it does not name stay the same objects. */
export function patchRows(rows: TaskRow[], patch: RowPatch): TaskRow[] {
  if (patch.length === 0) return rows;
  const patched: TaskRow[] = [];
  let copied = 0;
  for (const change of patch.toSorted((a, b) => (a.slug < b.slug ? -1 : 1))) {
    const { start, end } = spanOf(rows, change.slug);
    for (; copied < start; copied++) patched.push(rows[copied] as TaskRow);
    patched.push(...change.rows);
    copied = end;
  }
  return patched.concat(rows.slice(copied));
}

export const waitsForOwner = (row: TaskRow): boolean => row.state === 'review' || row.needsOwner;

/** The order in which the owner is asked: the most urgent first, and among equals the one that has waited longest. */
export const inboxOrder = (a: TaskRow, b: TaskRow): number =>
  byPriority(a, b) || (a.since?.at ?? 0) - (b.since?.at ?? 0);

/** A view after a change, or `gap` if the change does not start from it. `isKept` is for a view of only some rows. */
export function applyChange(
  view: RepoView,
  { from, overview, patch }: RepoChange,
  isKept: (row: TaskRow) => boolean = () => true,
): RepoView | 'gap' {
  // A patch gives each row as it now is, so it also serves a view that was fetched part of the way through.
  const isCovered = from <= view.revision && view.revision <= overview.revision;
  if (!isCovered || patch === 'refetch') return 'gap';
  const kept = patch.map(({ slug, rows }) => ({ slug, rows: rows.filter(isKept) }));
  return { ...overview, tasks: patchRows(view.tasks, kept) };
}
