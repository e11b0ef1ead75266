import type { DiffRow } from '../../main/review/types';
import type { LinePlace, LineRange, Side } from './place';

/** How many unchanged lines are shown around a change at first. */
export const CONTEXT = 3;

/** Lines of the file as it is now, both ends included. */
export interface Lines {
  from: number;
  to: number;
}

export type Part = { kind: 'hunk'; rows: DiffRow[] } | ({ kind: 'gap' } & Lines);

export function numberOn(side: Side, row: DiffRow): number | undefined {
  if (side === 'before') return row.kind === 'added' ? undefined : row.before;
  return row.kind === 'removed' ? undefined : row.after;
}

export function placeOf(path: string, row: DiffRow): LinePlace {
  return row.kind === 'removed' ? { path, side: 'before', line: row.before } : { path, side: 'after', line: row.after };
}

export const isAt = (row: DiffRow, { side, line }: LinePlace): boolean => numberOn(side, row) === line;

/** The rows that are near a change or are wanted, and the gaps between them. `length` is the file's. */
export function partsOf(hunks: DiffRow[][], length: number, isWanted: (row: DiffRow) => boolean): Part[] {
  const parts: Part[] = [];
  let nextLine = 1;
  for (const rows of hunks) {
    let shown: DiffRow[] | undefined;
    for (const [index, row] of rows.entries()) {
      const around = rows.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1);
      if (around.every(({ kind }) => kind === 'same') && !isWanted(row)) {
        shown = undefined;
        continue;
      }
      const line = numberOn('after', row) ?? nextLine;
      if (line > nextLine) parts.push({ kind: 'gap', from: nextLine, to: line - 1 });
      if (!shown) {
        shown = [];
        parts.push({ kind: 'hunk', rows: shown });
      }
      shown.push(row);
      if (row.kind !== 'removed') nextLine = line + 1;
    }
  }
  if (parts.length > 0 && nextLine <= length) parts.push({ kind: 'gap', from: nextLine, to: length });
  return parts;
}

/** Where each run of changed lines starts. */
export function changeStarts(rows: DiffRow[]): number[] {
  const follows = (index: number) => (rows[index - 1]?.kind ?? 'same') !== 'same';
  return rows.flatMap((row, index) => (row.kind !== 'same' && !follows(index) ? [index] : []));
}

/** The lines between two rows. They are of the new text, unless the rows hold only removed and unchanged lines. */
export function rangeOf(path: string, rows: DiffRow[]): LineRange | undefined {
  const has = (kind: DiffRow['kind']) => rows.some((row) => row.kind === kind);
  const side = has('removed') && !has('added') ? 'before' : 'after';
  const onSide = rows.filter((row) => numberOn(side, row) !== undefined);
  const numbers = onSide.map((row) => numberOn(side, row));
  const from = numbers[0];
  const to = numbers.at(-1);
  if (from === undefined || to === undefined) return undefined;
  return { path, side, from, to, quote: onSide.map(({ text }) => text).join('\n') };
}

/** The other task that wrote or removed a line, or `earlier`. Nothing for a line that is this task's to answer for. */
export function strangerOf(row: DiffRow | undefined): { label: string } | 'earlier' | undefined {
  if (!row || row.kind === 'same') return undefined;
  if (row.author.whose === 'other') return row.author.task;
  return row.author.whose === 'earlier' ? 'earlier' : undefined;
}

export function inGroupsOf<Item>(size: number, items: Item[]): Item[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}
