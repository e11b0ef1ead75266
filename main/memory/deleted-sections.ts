import type { Step } from './align';
import { isBlank, outlineOf } from './outline';

// Merged line by line, what one side wrote in a section that the other deleted would land under the heading above.

/** One side's text, and what it made of each line of the base. */
interface Side {
  lines: string[];
  steps: Step[];
}

/** Of the lines added at the end of a section, those that belong to it and not to a new section after it. */
export function ownPart(added: number[], lines: string[]): number[] {
  const heading = added.findIndex((at) => /^#+\s/.test(lines[at] ?? ''));
  if (heading < 0) return added;
  return added.slice(0, added.slice(0, heading).findLastIndex((at) => !isBlank(lines[at])) + 1);
}

/** The indexes of the base lines in sections that one side deleted whole and the other wrote in. */
export function contestedLines(baseText: string, mine: Side, theirs: Side): Set<number> {
  const { lines: base, sections } = outlineOf(baseText);
  const contested = new Set<number>();

  for (const { line, endLine } of sections) {
    const indexes = Array.from({ length: endLine - line + 1 }, (_, offset) => line - 1 + offset);
    const isGone = ({ steps }: Side, index: number) => steps[index]?.at === undefined;
    const deleter = [mine, theirs].find((side) =>
      indexes.every((index) => isBlank(base[index]) || isGone(side, index)),
    );
    if (!deleter) continue;

    const { lines, steps } = deleter === mine ? theirs : mine;
    const wroteAt = (index: number) => {
      const text = lines[steps[index]?.at ?? -1];
      const addedBelow = steps[index + 1]?.added ?? [];
      const own = index + 1 < endLine ? addedBelow : ownPart(addedBelow, lines);
      return (!isBlank(text) && text !== base[index]) || own.some((at) => !isBlank(lines[at]));
    };
    if (!indexes.some(wroteAt)) continue;

    for (const index of indexes) contested.add(index);
    // The gap above the heading comes back with it.
    for (let above = line - 2; above >= 0 && isBlank(base[above]) && isGone(deleter, above); above--) {
      contested.add(above);
    }
  }
  return contested;
}
