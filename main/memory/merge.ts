import { splitLines } from '../text/lines';
import { align, type Step, stepsOf } from './align';
import { contestedLines, ownPart } from './deleted-sections';
import { isBlank, type Span } from './outline';
import { type ResultLine, rewrite } from './rewrite';

/** Lines that the owner and somebody else both changed, and differently. A side that deleted them has none. */
export interface Collision {
  /** Where they start in the text that the edit began from. */
  line: number;
  mine: string[];
  theirs: string[];
}

/** It counts only for as long as the collision is the one that the owner saw. */
export interface Answer extends Collision {
  keep: 'mine' | 'theirs' | 'both';
}

export interface OwnerEdit extends Span {
  /** The whole file when the edit began. */
  base: string;
  /** What was typed in place of the span. */
  text: string;
  answers?: Answer[];
}

/** Drops the whitespace that typing leaves at the end of a new line or of the file. Two spaces are a line break. */
function typedLines({ text, endLine }: OwnerEdit, base: string[]): string[] {
  const known = new Set(base);
  const lines = (text ? text.split('\n') : []).map((line) =>
    known.has(line) || /\S {2}$/.test(line) ? line : line.trimEnd(),
  );
  const endsFile = endLine >= base.length && (base.length === 0 || !isBlank(base.at(-1)));
  return endsFile ? lines.slice(0, lines.findLastIndex(Boolean) + 1) : lines;
}

/** How loosely an addition belongs to the line above it: as a part of it, as its neighbour, or as a new section. */
function looseness(lines: string[]): number {
  const first = lines.find((line) => !isBlank(line)) ?? '';
  if (/^\s/.test(first)) return 0;
  return first.startsWith('#') ? 2 : 1;
}

const startsWith = (lines: string[], start: string[]) => start.every((line, index) => lines[index] === line);

/** Additions at one place are both kept, but what both sides added is kept once. */
function bothAdditions(mine: string[], theirIndexes: number[], current: string[]): ResultLine[] {
  const theirs = theirIndexes.map((index) => current[index] ?? '');
  if (startsWith(theirs, mine)) return theirIndexes;
  if (startsWith(mine, theirs)) return [...theirIndexes, ...mine.slice(theirs.length)];
  return looseness(mine) < looseness(theirs) ? [...mine, ...theirIndexes] : [...theirIndexes, ...mine];
}

/** A collision as the merge meets it, with their side as indexes into the current text. */
interface Clash {
  line: number;
  mine: string[];
  theirs: number[];
}

function mergeLines(current: string[], edit: OwnerEdit): (ResultLine | Clash)[] {
  const base = splitLines(edit.base);
  const typed = typedLines(edit, base);
  const above = base.slice(0, edit.line - 1);
  const old = base.slice(above.length, edit.endLine);
  const below = base.slice(above.length + old.length);
  const mine = [...above, ...typed, ...below];
  // Only the span is compared, so an edit cannot be taken for one of an equal line elsewhere.
  const myAlignment = [
    ...above.keys(),
    ...align(old, typed).map((at) => (at === undefined ? at : above.length + at)),
    ...below.map((_, index) => above.length + typed.length + index),
  ];
  const mySteps = stepsOf(myAlignment, mine.length);
  const theirSteps = stepsOf(align(base, current), current.length);
  const contested = contestedLines(edit.base, { lines: mine, steps: mySteps }, { lines: current, steps: theirSteps });

  const merged: (ResultLine | Clash)[] = [];
  const addClash = (index: number, myIndexes: number[], theirIndexes: number[]) => {
    const last = merged.at(-1);
    const clash = typeof last === 'object' ? last : { line: index + 1, mine: [], theirs: [] };
    if (clash !== last) merged.push(clash);
    for (const at of myIndexes) clash.mine.push(mine[at] ?? '');
    for (const at of theirIndexes) clash.theirs.push(at);
  };
  for (const [index, their] of theirSteps.entries()) {
    const my = mySteps[index] as Step;
    const followsContested = contested.has(index - 1);
    const contestedPart = ({ added }: Step, lines: string[]) => {
      if (!followsContested) return [];
      return contested.has(index) ? added : ownPart(added, lines);
    };
    const myPart = contestedPart(my, mine);
    const theirPart = contestedPart(their, current);
    if (followsContested) addClash(index, myPart, theirPart);
    const myAdded = my.added.slice(myPart.length).map((at) => mine[at] ?? '');
    for (const line of bothAdditions(myAdded, their.added.slice(theirPart.length), current)) merged.push(line);

    const myLine = mine[my.at ?? -1];
    const theirLine = current[their.at ?? -1];
    const isTheirsToDecide = myLine === base[index] || myLine === theirLine;
    if (contested.has(index) || (!isTheirsToDecide && theirLine !== base[index])) {
      addClash(index, my.at === undefined ? [] : [my.at], their.at === undefined ? [] : [their.at]);
    } else if (isTheirsToDecide) {
      if (their.at !== undefined) merged.push(their.at);
    } else if (myLine !== undefined) {
      merged.push(myLine);
    }
  }
  return merged;
}

const keyOf = ({ line, mine, theirs }: Collision) => JSON.stringify([line, mine, theirs]);

/** Carries the owner's edit over to the file as it is now. `text` is only whole when there are no collisions. */
export function mergeEdit(currentText: string, edit: OwnerEdit): { text: string; collisions: Collision[] } {
  const current = splitLines(currentText);
  const answers = new Map(edit.answers?.map((answer) => [keyOf(answer), answer.keep]));
  const collisions: Collision[] = [];
  const result = mergeLines(current, edit).flatMap((piece) => {
    if (typeof piece !== 'object') return piece;
    const collision = { ...piece, theirs: piece.theirs.map((index) => current[index] ?? '') };
    const keep = answers.get(keyOf(collision));
    if (!keep) collisions.push(collision);
    return [...(keep === 'mine' ? [] : piece.theirs), ...(keep === 'theirs' ? [] : piece.mine)];
  });
  return { text: rewrite(currentText, result), collisions };
}
