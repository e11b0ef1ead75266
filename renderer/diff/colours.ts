import type { DiffRow } from '../../main/review/types';
import type { Colour } from './pieces';

/** Longer lines are data or minified, and slow to colour. */
const LONGEST_LINE = 400;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Colours the old text and the new apart, each in a task of its own so that scrolling never waits for both. */
export async function colourRows(rows: DiffRow[], path: string): Promise<Map<DiffRow, Colour[]>> {
  const { highlightLines } = await import('./highlight');
  const colours = new Map<DiffRow, Colour[]>();
  const sides: DiffRow[][] = [rows.filter((row) => row.kind !== 'removed')];
  if (rows.some((row) => row.kind === 'removed')) sides.unshift(rows.filter((row) => row.kind !== 'added'));
  for (const side of sides) {
    await nextTask();
    const texts = side.map(({ text }) => (text.length > LONGEST_LINE ? '' : text));
    const lines = highlightLines(texts, path);
    side.forEach((row, index) => colours.set(row, lines[index] ?? []));
  }
  return colours;
}
