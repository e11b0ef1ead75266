import type { Stretch } from './pieces';

/** A longer line is data or minified. Drawn whole, it would bury its change and slow every key press. */
const LONGEST_LINE = 2000;
/** How many characters stay before and after the start of the line, and of each change in it. */
const KEPT = { before: 80, after: 160 };

/** Moves a cut that would fall between the two halves of a character. */
const cutAt = (text: string, index: number) => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index);

/** The stretches of a very long line that start folded. `changed` is in the order of the line. */
export function foldsOf(text: string, changed: Stretch[]): Stretch[] {
  if (text.length <= LONGEST_LINE) return [];
  const starts = [0, ...changed.map(({ from }) => from)];
  return starts.flatMap((start, index) => {
    const from = start + KEPT.after;
    const to = (starts[index + 1] ?? text.length) - KEPT.before;
    return to - from > KEPT.after ? [{ from: cutAt(text, from), to: cutAt(text, to) }] : [];
  });
}
