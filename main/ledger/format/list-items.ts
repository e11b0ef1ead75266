import { itemText } from './escape';

export interface ListItem {
  text: string;
  /** Undefined for an item with no checkbox. */
  done: boolean | undefined;
  line: number;
  lineCount: number;
}

export const ITEM_HEAD = /^( ?(?:[-*+]|\d+[.)]))(?:\s+\[([ xX])\])?(?:\s+|$)/;

/** The top-level list items between two lines. Indented lines belong to the item above them. */
export function parseItems(lines: readonly string[], range: { start: number; end: number } | undefined): ListItem[] {
  const items: ListItem[] = [];
  if (!range) return items;
  for (let line = range.start; line < range.end; line++) {
    const first = lines[line] ?? '';
    const head = ITEM_HEAD.exec(first);
    if (!head) continue;
    let end = line + 1;
    for (let next = end; next < range.end; next++) {
      const below = lines[next] ?? '';
      if (below.trim() === '') continue;
      if (!/^( {2}|\t)/.test(below)) break;
      end = next + 1;
    }
    const text = itemText(first.slice(head[0].length), lines.slice(line + 1, end));
    items.push({ text, done: head[2] === undefined ? undefined : head[2] !== ' ', line, lineCount: end - line });
    line = end - 1;
  }
  return items;
}
