import { diffArrays } from 'diff';

/** Comparing is quadratic at worst, on long repetitive texts. Past this, lines are paired by position. */
const TIMEOUT_MS = 500;

/** For each old line, the index of the new line that it became, or undefined if it was deleted. */
export type Alignment = (number | undefined)[];

/** A line and its index in its text. */
interface Line {
  text: string;
  index: number;
}

type Pair = [Line, Line];

/** Pairs lines that keep their order on both sides. */
type Pairing = (before: Line[], after: Line[]) => Pair[];

const byPosition: Pairing = (before, after) =>
  before.flatMap((line, index): Pair[] => (after[index] ? [[line, after[index]]] : []));

function byComparing(before: Line[], after: Line[], comparator: (a: Line, b: Line) => boolean, deadline: number) {
  const timeout = deadline - Date.now();
  const runs = timeout > 0 ? (diffArrays(before, after, { comparator, timeout }) ?? []) : [];
  const oldLines: Line[] = [];
  const newLines: Line[] = [];
  let oldAt = 0;
  let newAt = 0;
  for (const { added, removed, count } of runs) {
    for (let offset = 0; !added && !removed && offset < count; offset++) {
      oldLines.push(before[oldAt + offset] as Line);
      newLines.push(after[newAt + offset] as Line);
    }
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return byPosition(oldLines, newLines);
}

function sharedStart<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

function sharedEnd<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let count = 0;
  while (count < a.length && a[a.length - 1 - count] === b[b.length - 1 - count]) count++;
  return count;
}

const textsOf = (lines: Line[]) => lines.map(({ text }) => text);

const sameAtStart: Pairing = (before, after) =>
  byPosition(before.slice(0, sharedStart(textsOf(before), textsOf(after))), after);

const sameAtEnd: Pairing = (before, after) => {
  const count = sharedEnd(textsOf(before), textsOf(after));
  return byPosition(before.slice(before.length - count), after.slice(after.length - count));
};

/** A line that only one side has cannot be paired, and leaving it out keeps a long addition cheap. */
function alsoIn(lines: Line[], others: Line[]): Line[] {
  const known = new Set(textsOf(others));
  return lines.filter(({ text }) => known.has(text));
}

const isSame = (a: Line, b: Line) => a.text === b.text;

/** An edited line keeps most of its start or its end. */
const isAlike = ({ text: a }: Line, { text: b }: Line) =>
  sharedStart(a, b) + sharedEnd(a, b) > Math.min(a.length, b.length) / 2;

/** Finds what became of each line. Each way of pairing works on the stretches that the surer ones before it left. */
export function align(oldTexts: string[], newTexts: string[]): Alignment {
  const deadline = Date.now() + TIMEOUT_MS;
  const pairings: Pairing[] = [
    sameAtStart,
    sameAtEnd,
    (before, after) => byComparing(alsoIn(before, after), alsoIn(after, before), isSame, deadline),
    (before, after) => byComparing(before, after, isAlike, deadline),
    byPosition,
  ];
  const numbered = (texts: string[]) => texts.map((text, index) => ({ text, index }));
  const oldLines = numbered(oldTexts);
  const newLines = numbered(newTexts);
  const alignment: Alignment = oldTexts.map(() => undefined);

  for (const pairing of pairings) {
    let oldStart = 0;
    let newStart = 0;
    for (const [oldEnd, newEnd] of [...alignment, newTexts.length].entries()) {
      if (newEnd === undefined) continue;
      if (oldStart < oldEnd && newStart < newEnd) {
        const pairs = pairing(oldLines.slice(oldStart, oldEnd), newLines.slice(newStart, newEnd));
        for (const [before, after] of pairs) alignment[before.index] = after.index;
      }
      oldStart = oldEnd + 1;
      newStart = newEnd + 1;
    }
  }
  return alignment;
}

/** What one side made of a base line: the lines it put above it, and the line itself. Both index that side's text. */
export interface Step {
  added: number[];
  at: number | undefined;
}

/** One step for each base line, and a last one for what was added at the end. */
export function stepsOf(alignment: Alignment, lineCount: number): Step[] {
  let next = 0;
  return [...alignment, lineCount].map((at) => {
    const added: number[] = [];
    if (at === undefined) return { added, at };
    for (; next < at; next++) added.push(next);
    next++;
    return { added, at: at < lineCount ? at : undefined };
  });
}
