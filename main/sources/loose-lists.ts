const LIST_MARKER = /^(?:[-*+]|\d{1,9}[.)]) /;
export const BOX_MARKER = /^([-*+]|\d{1,9}[.)])\s*(?=\[)/;

/** CommonMark takes a marker for prose when it is indented further than this past its parent's words. */
const SLACK = 3;

/** Only a list that starts at 1 can follow a line of prose, so every number becomes a 1 of the same width. */
const strictMarker = (_whole: string, marker: string): string =>
  `${marker.replace(/\d+/, (digits) => '1'.padStart(digits.length, '0'))} `;

/**
 * For parsing only. People and agents indent lists freely and write `-[ ]`, and CommonMark would take such a box for
 * part of the line above. Each line keeps its place.
 */
export function withStrictLists(lines: string[]): string[] {
  /** The list items that a line may be in, and how far each was moved to the left. */
  const open: { indent: number; shift: number; wordsAt: number }[] = [];
  return lines.map((line) => {
    const start = line.search(/\S/);
    if (start < 0) return '';
    const indent = line.slice(0, start).replaceAll('\t', '    ').length;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const { shift = 0, wordsAt = 0 } = open.at(-1) ?? {};
    const text = line.slice(start).replace(BOX_MARKER, strictMarker);
    const marker = LIST_MARKER.exec(text)?.[0];
    if (!marker) return ' '.repeat(indent - shift) + text;
    const placed = Math.min(indent - shift, wordsAt + SLACK);
    open.push({ indent, shift: indent - placed, wordsAt: placed + marker.length });
    return ' '.repeat(placed) + text;
  });
}
