// A notebook tool names a cell, and not the lines that the cell takes in the file.
import { fingerprint } from '../../fs/digest';
import { unlessFailed } from '../../text/refusal';
import type { Prints } from './prints';

interface Cell {
  source?: string | string[];
}

function cellsIn(text: string): Cell[] {
  return unlessFailed(() => [...(JSON.parse(text) as { cells: Cell[] }).cells]) ?? [];
}

const printOf = (cell: Cell) => fingerprint(JSON.stringify(cell));

export const cellPrintsOf = (text: string): Prints => cellsIn(text).map(printOf);

/** Whether one cell is all that differs. `source` is that cell's new text, or undefined if it was deleted. */
export function isOnlyChange(before: Prints, text: string, source: string | undefined): boolean {
  const cells = cellsIn(text);
  const after = cells.map(printOf);
  const added = cells.filter((cell) => !before.includes(printOf(cell)));
  const removed = before.filter((print) => !after.includes(print));
  const sources = added.map((cell) => [cell.source].flat().join(''));
  if (source === undefined) return added.length === 0 && removed.length === 1;
  return removed.length <= 1 && sources.length === 1 && sources[0] === source;
}
