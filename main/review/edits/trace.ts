// Follows each line of a file through its versions. Only content is compared, so commits and rebases change nothing.
import { diffArrays } from 'diff';
import type { Author } from '../types';
import { countsOf, type Prints } from './prints';

/** Past this, two versions are too unlike to align in the time that a review has. */
const MAX_DIFFERENCES = 1000;

export const UNKNOWN: Author = { whose: 'unknown' };

export interface Line {
  print: string;
  /** Undefined for a line of the first version. */
  addedBy?: Author;
  /** Set while the line is gone. `order` tells which of two removals came later. */
  removal?: { by: Author; order: number; above: Line | undefined; below: Line | undefined };
}

export function isSameAuthor(one: Author, other: Author): boolean {
  if (one.whose === 'other' && other.whose === 'other') return one.task.slug === other.task.slug;
  return one.whose === other.whose;
}

/** For each line of `to`, its place in `from` if it was there. */
function align(from: Prints, to: Prints): (number | undefined)[] {
  const places = new Array<number | undefined>(to.length).fill(undefined);
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  for (; head < shorter && from[head] === to[head]; head++) places[head] = head;
  let tail = 0;
  for (; tail < shorter - head && from.at(-1 - tail) === to.at(-1 - tail); tail++) {
    places[to.length - 1 - tail] = from.length - 1 - tail;
  }
  // A line that only one side has cannot match, and leaving those out makes a rewrite quick to compare.
  function middleOf(side: Prints, other: Prints) {
    const others = new Set(other.slice(head, other.length - tail));
    const middle = side.slice(head, side.length - tail).map((print, index) => ({ print, place: head + index }));
    return middle.filter(({ print }) => others.has(print));
  }
  const old = middleOf(from, to);
  const fresh = middleOf(to, from);
  const printsIn = (lines: typeof old) => lines.map(({ print }) => print);
  const parts = diffArrays(printsIn(old), printsIn(fresh), { maxEditLength: MAX_DIFFERENCES }) ?? [];
  const oldLines = old.values();
  const freshLines = fresh.values();
  for (const { added, removed, count } of parts) {
    for (let done = 0; done < count; done++) {
      const was = added ? undefined : oldLines.next().value;
      const is = removed ? undefined : freshLines.next().value;
      if (was && is) places[is.place] = was.place;
    }
  }
  return places;
}

export class Trace {
  readonly first: readonly Line[];
  #lines: readonly Line[];
  /** By fingerprint. */
  readonly #gone = new Map<string, Set<Line>>();
  /** Lines that are back only because a call was announced before they were removed, with who removed them. */
  readonly #reallyGone = new Map<Line, Author>();
  #steps = 0;

  constructor(first: Prints) {
    this.first = first.map((print) => ({ print }));
    this.#lines = this.first;
  }

  get lines(): readonly Line[] {
    return this.#lines;
  }

  goneLike(print: string): Line[] {
    return [...(this.#gone.get(print) ?? [])];
  }

  /** A tool call made this version from the last. */
  edit(version: Prints, author: Author): void {
    const { kept, removed } = this.#keep(version, author);
    // A line that the call only moved may be somebody else's work.
    const foreign = removed.filter(({ addedBy }) => addedBy && !isSameAuthor(addedBy, author));
    const moved = new Set(foreign.map(({ print }) => print));
    this.#lines = version.map((print, index) => kept[index] ?? { print, addedBy: moved.has(print) ? UNKNOWN : author });
  }

  /**
   * The file was found like this. Lines that come back, as after a stash or a revert, have their authors again.
   * `isStale` is for a version that was read before the last edit was made.
   */
  find(version: Prints, author = UNKNOWN, isStale = false): void {
    const { kept, removed } = this.#keep(version, author);
    for (const line of removed) {
      if (line.removal) line.removal.by = this.#reallyGone.get(line) ?? author;
    }
    if (!isStale) this.#reallyGone.clear();
    if (this.#gone.size > 0 && kept.includes(undefined)) this.#bringBack(version, kept, isStale);
    this.#lines = version.map((print, index) => kept[index] ?? { print, addedBy: author });
  }

  #keep(version: Prints, by: Author) {
    const lines = this.#lines;
    const prints = lines.map(({ print }) => print);
    const kept = align(prints, version).map((place) => (place === undefined ? undefined : lines[place]));
    const staying = new Set(kept);
    const removed: Line[] = [];
    this.#steps++;
    for (const [index, line] of lines.entries()) {
      if (staying.has(line)) continue;
      line.removal = { by, order: this.#steps, above: lines[index - 1], below: lines[index + 1] };
      this.#gone.set(line.print, (this.#gone.get(line.print) ?? new Set<Line>()).add(line));
      removed.push(line);
    }
    return { kept, removed };
  }

  /** A line is known by its text if no other has that, and a common one such as `}` by the line that it stood beside. */
  #bringBack(version: Prints, kept: (Line | undefined)[], isStale: boolean): void {
    const counts = countsOf(version);
    const pass = (indexes: number[], fits: (line: Line, index: number) => boolean) => {
      for (const index of indexes) {
        const print = version[index] ?? '';
        const [line, rival] = kept[index] ? [] : this.goneLike(print).filter((each) => fits(each, index));
        if (!line || rival) continue;
        this.#gone.get(print)?.delete(line);
        if (isStale && line.removal) this.#reallyGone.set(line, line.removal.by);
        line.removal = undefined;
        kept[index] = line;
      }
    };
    const open = [...version.keys()].filter((index) => !kept[index]);
    const isBeside = (neighbour: Line | undefined, line: Line | undefined) => line !== undefined && neighbour === line;
    pass(open, ({ print }) => counts.get(print) === 1);
    pass(open, ({ removal }, index) => isBeside(removal?.above, kept[index - 1]));
    pass(open.toReversed(), ({ removal }, index) => isBeside(removal?.below, kept[index + 1]));
  }
}
