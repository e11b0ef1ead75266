// Merges two edits of one Markdown list, where one of them only ticked or unticked items.
import { withTick } from './checklist';
import { ITEM_HEAD } from './list-items';

const isTicked = (line: string) => /x/i.test(ITEM_HEAD.exec(line)?.[2] ?? '');
const unticked = (line: string) => (ITEM_HEAD.test(line) ? withTick(line, false) : line);
const withoutTicks = (text: string) => text.split('\n').map(unticked).join('\n');
const wordsOf = (line: string) => (ITEM_HEAD.test(line) ? line.replace(ITEM_HEAD, '') : undefined);

/**
 * `edited`, with the ticks that `ticked` changed in `base`. Undefined if `ticked` changed more than ticks, or if such an
 * item cannot be told by its words in `edited`: a tick says nothing about an item that now asks for something else.
 */
export function carryTicks(base: string, ticked: string, edited: string): string | undefined {
  if (withoutTicks(base) !== withoutTicks(ticked)) return undefined;
  const before = base.split('\n');
  const merged = edited.split('\n');
  for (const [index, line] of ticked.split('\n').entries()) {
    if (isTicked(line) === isTicked(before[index] ?? '')) continue;
    const isSameItem = (other: string) => wordsOf(other) === wordsOf(line);
    if ([before, merged].some((lines) => lines.filter(isSameItem).length !== 1)) return undefined;
    const place = merged.findIndex(isSameItem);
    merged[place] = withTick(merged[place] ?? '', isTicked(line));
  }
  return merged.join('\n');
}
