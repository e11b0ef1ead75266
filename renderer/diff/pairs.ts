import type { DiffRow } from '../../main/review/types';

/** A line as it was beside what it became. An unchanged line is on both sides. */
export interface Pair {
  before: DiffRow | undefined;
  after: DiffRow | undefined;
}

/** How many added lines are searched for the one that a removed line became. */
const LOOK_AHEAD = 12;

/** Whether at least half of the longer line is a start or an end that both have. */
function areAlike(first: string, second: string): boolean {
  const a = first.trim();
  const b = second.trim();
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return shorter > 0 && (start + end) * 2 >= Math.max(a.length, b.length);
}

function zip(removed: DiffRow[], added: DiffRow[]): Pair[] {
  const length = Math.max(removed.length, added.length);
  return Array.from({ length }, (_, index) => ({ before: removed[index], after: added[index] }));
}

function pairChange(removed: DiffRow[], added: DiffRow[]): Pair[] {
  const parts: Pair[][] = [];
  let nextRemoved = 0;
  let nextAdded = 0;
  for (const [index, before] of removed.entries()) {
    const near = added.slice(nextAdded, nextAdded + LOOK_AHEAD);
    const distance = near.findIndex(({ text }) => areAlike(before.text, text));
    if (distance < 0) continue;
    parts.push(zip(removed.slice(nextRemoved, index), near.slice(0, distance)), [{ before, after: near[distance] }]);
    nextRemoved = index + 1;
    nextAdded += distance + 1;
  }
  parts.push(zip(removed.slice(nextRemoved), added.slice(nextAdded)));
  return parts.flat();
}

export function pairsOf(rows: DiffRow[]): Pair[] {
  const parts: Pair[][] = [];
  let removed: DiffRow[] = [];
  let added: DiffRow[] = [];
  for (const row of rows) {
    if (row.kind === 'removed') {
      removed.push(row);
    } else if (row.kind === 'added') {
      added.push(row);
    } else {
      parts.push(pairChange(removed, added), [{ before: row, after: row }]);
      removed = [];
      added = [];
    }
  }
  parts.push(pairChange(removed, added));
  return parts.flat();
}
