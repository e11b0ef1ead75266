import { type LineComment, quotedLine } from './comments';
import type { DiffRow } from './types';

type Side = LineComment['side'];

function numberOn(side: Side, row: DiffRow): number | undefined {
  if (side === 'after') return row.kind === 'removed' ? undefined : row.after;
  return row.kind === 'added' ? undefined : row.before;
}

/** Each run of one side's lines that reads as the comment's quote, as long as the comment's range. */
function matches({ quote, from, to }: LineComment, rows: DiffRow[], side: Side): DiffRow[][] {
  if (quote.length === 0) return [];
  const lines = rows.filter((row) => numberOn(side, row) !== undefined);
  const texts = lines.map(({ text }) => quotedLine(text));
  const isQuoteAt = (start: number) => quote.every((line, offset) => texts[start + offset] === line);
  return lines.flatMap((_row, start) => (isQuoteAt(start) ? [lines.slice(start, start + to - from + 1)] : []));
}

function nearest(runs: DiffRow[][], side: Side, line: number): DiffRow[] | undefined {
  const distance = ([first]: DiffRow[]) => Math.abs(((first && numberOn(side, first)) ?? Infinity) - line);
  return runs.toSorted((one, other) => distance(one) - distance(other))[0];
}

/**
 * The lines that a comment is about, among all the rows of its file's diff. Undefined if they are gone.
 * `writtenOn` is the side of this diff that is the text on which it was written, as near as is known.
 */
export function findLines(comment: LineComment, rows: DiffRow[], writtenOn: Side): DiffRow[] | undefined {
  const written = nearest(matches(comment, rows, writtenOn), writtenOn, comment.from);
  if (written?.some(({ kind }) => kind === 'same') || (written && writtenOn === comment.side)) return written;
  const otherSide = writtenOn === 'after' ? 'before' : 'after';
  const elsewhere = matches(comment, rows, otherSide);
  if (!written) return nearest(elsewhere, otherSide, comment.from);
  // Lines that were removed in one place, and added in just one other, have moved.
  const added = elsewhere.filter((run) => run.some(({ kind }) => kind === 'added'));
  return added.length === 1 ? added[0] : written;
}
