// Short fingerprints by which a later import knows what it has taken. Numbers cannot serve, since tools reuse them.
import { fingerprint } from '../../fs/digest';
import type { SourceItem } from '../../sources/types';

const MARK_CHARACTERS = 8;

/** What changes in a title when a plan is renumbered: `2.1`, `Task 6:`, or `(depends on T003)`. */
const NUMBERING = /^(?:\d+(?:\.\d+)+\.?|\d+\.|(?:task|step) \d+(?:\.\d+)*(?:[:.]| [-–—]))\s+| ?\(depends on[^()]*\)/gi;

const markOf = (text: string) => fingerprint(text).slice(0, MARK_CHARACTERS);

export const titleMark = ({ title }: SourceItem): string => markOf(title.replace(NUMBERING, ''));

/** The mark of the title, and then that of the description if there is one. */
export const itemMark = (item: SourceItem): string =>
  item.description ? `${titleMark(item)} ${markOf(item.description)}` : titleMark(item);

/** Whether two items' marks have the title or the description in common. */
export const overlap = (a: string, b: string): boolean => a.split(' ').some((part) => b.split(' ').includes(part));

/** The boxes that `marks` do not account for. A mark stands for one box, since a plan can repeat "Run the tests". */
export function unmarked(boxes: SourceItem[], marks: string[]): SourceItem[] {
  const left = new Map<string, number>();
  for (const mark of marks) left.set(mark, (left.get(mark) ?? 0) + 1);
  const taken = new Set<SourceItem>();
  // Of boxes with the same words, the ticked ones are taken for the older, so that open work is not hidden.
  for (const box of boxes.toSorted((a, b) => Number(b.state === 'done') - Number(a.state === 'done'))) {
    const mark = titleMark(box);
    const count = left.get(mark) ?? 0;
    if (count === 0) continue;
    left.set(mark, count - 1);
    taken.add(box);
  }
  return boxes.filter((box) => !taken.has(box));
}
