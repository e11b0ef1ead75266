// Finds the edits of one file, under every name that it has had.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Store } from '../store/store';
import { groupBy } from './group-by';
import type { Edit } from './log';
import { type Prints, storedPrints } from './prints';

/** Git's own threshold for a rename. */
const LEAST_LIKENESS = 0.5;

function likeness(one: Set<string>, other: Set<string>): number {
  const common = [...one].filter((print) => other.has(print)).length;
  return common / Math.max(one.size, other.size, 1);
}

export class Histories {
  readonly #order: Map<Edit, number>;
  readonly #byPath: Map<string, Edit[]>;
  #vanished: { last: Edit; prints: Set<string> }[] | undefined;

  constructor(
    private readonly store: Store,
    private readonly top: string,
    private readonly edits: Edit[],
  ) {
    this.#order = new Map(edits.map((edit, index) => [edit, index]));
    this.#byPath = groupBy(edits, ({ path }) => path);
  }

  /** Oldest first. `now` is given for a file that is new under this name, whose earlier names are then looked for. */
  of(path: string, renamedFrom: string | undefined, now: Prints | undefined): Edit[] {
    const found = new Set(this.#byPath.get(path));
    const sorted = () => [...found].sort((a, b) => this.#placeOf(a) - this.#placeOf(b));
    for (const edit of found) {
      for (const earlier of this.#before(edit, edit.movedFrom)) found.add(earlier);
    }
    for (let size = -1; now && size < found.size;) {
      size = found.size;
      const [first] = sorted();
      const source = this.#likeliestSource(first, first ? storedPrints(this.store, first.before) : now);
      for (const earlier of this.#before(first, source)) found.add(earlier);
    }
    for (const edit of this.#before(undefined, renamedFrom)) found.add(edit);
    return sorted();
  }

  /** The last call that moved a file away from this name. */
  moveFrom(path: string): Edit | undefined {
    return this.edits.findLast(({ movedFrom }) => movedFrom === path);
  }

  #placeOf(edit: Edit | undefined): number {
    return (edit && this.#order.get(edit)) ?? Infinity;
  }

  #before(edit: Edit | undefined, path: string | undefined): Edit[] {
    const edits = path === undefined ? [] : (this.#byPath.get(path) ?? []);
    return edits.filter((each) => this.#placeOf(each) < this.#placeOf(edit));
  }

  /** Git reports no rename of a file that it never had, nor the names between the first and the last. */
  #likeliestSource(first: Edit | undefined, version: Prints = []): string | undefined {
    this.#vanished ??= [...this.#byPath].flatMap(([path, edits]) => {
      const last = edits.at(-1);
      if (!last || existsSync(join(this.top, path))) return [];
      return { last, prints: new Set(storedPrints(this.store, last.after)) };
    });
    const wanted = new Set(version);
    const [best] = this.#vanished
      .filter(({ last }) => this.#placeOf(last) < this.#placeOf(first))
      .map(({ last, prints }) => ({ path: last.path, score: likeness(wanted, prints) }))
      .sort((a, b) => b.score - a.score);
    return best && best.score >= LEAST_LIKENESS ? best.path : undefined;
  }
}
