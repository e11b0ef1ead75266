import type { Failure } from '../../main/desktop/panel-types';
import type { DiffRow, FileChange, FileDiff } from '../../main/review/types';
import { isUnderReview } from '../../main/review/under-review';
import type { LinePlace } from './place';
import { isAt, type Lines, partsOf } from './rows';
import { viewed } from './viewed.svelte';

/** How many lines each side of a gap gains when more are asked for. */
const MORE_LINES = 20;
/** Always the same list, so that a comment in one file does not have every other file drawn again. */
const NO_PLACES: LinePlace[] = [];

/** What came of asking for a file's diff. Without a diff or a failure, the file had moved on meanwhile. */
export interface Loaded {
  digest: string;
  isWhole: boolean;
  diff?: FileDiff;
  failure?: Failure;
}

/** One file of a review: what has been read of it, and how much of that the owner wants to see. */
export class FileView {
  loaded = $state.raw<Loaded>();
  #fold = $state.raw<{ isOpen: boolean; digest: string }>();
  #revealed = $state.raw<Lines[]>([]);

  constructor(
    readonly path: string,
    private readonly markKey: string,
    private readonly read: { file: () => FileChange; annotated: () => LinePlace[] | undefined },
  ) {}

  get file(): FileChange {
    return this.read.file();
  }

  readonly annotated = $derived.by(() => this.read.annotated() ?? NO_PLACES);

  get isViewed(): boolean {
    return viewed.has(this.markKey, this.file.digest);
  }

  set isViewed(isViewed: boolean) {
    viewed.set(this.markKey, isViewed ? this.file.digest : undefined);
    this.#fold = undefined;
  }

  get isOpen(): boolean {
    const { file } = this;
    // What the owner folded opens again when it changes.
    if (this.#fold && (this.#fold.isOpen || this.#fold.digest === file.digest)) return this.#fold.isOpen;
    if (this.isViewed) return false;
    return this.annotated.length > 0 || (isUnderReview(file) && !file.isGenerated);
  }

  set isOpen(isOpen: boolean) {
    this.#fold = { isOpen, digest: this.file.digest };
  }

  /** Unchanged lines far from any change are read only when some of them are to be shown. */
  readonly needsWhole = $derived.by(() => {
    if (this.#revealed.length > 0) return true;
    const diff = this.loaded?.diff;
    if (diff?.kind !== 'text') return false;
    return this.annotated.some((place) => !diff.hunks.some((rows) => rows.some((row) => isAt(row, place))));
  });

  get isCurrent(): boolean {
    return this.loaded?.digest === this.file.digest && (this.loaded.isWhole || !this.needsWhole);
  }

  readonly parts = $derived.by(() => {
    const diff = this.loaded?.diff;
    if (diff?.kind !== 'text') return [];
    const revealed = this.#revealed;
    const { annotated } = this;
    const isWanted = (row: DiffRow) =>
      (row.kind === 'same' && revealed.some(({ from, to }) => from <= row.after && row.after <= to)) ||
      annotated.some((place) => isAt(row, place));
    return partsOf(diff.hunks, diff.length, isWanted);
  });

  readonly rows = $derived(this.parts.flatMap((part) => (part.kind === 'hunk' ? part.rows : [])));

  /** Shows the lines of a gap that are next to the hunks around it. */
  narrow({ from, to }: Lines): void {
    const isLast = !this.rows.some((row) => row.kind !== 'removed' && row.after > to);
    const below = from === 1 ? [] : [{ from, to: from + MORE_LINES - 1 }];
    const above = isLast ? [] : [{ from: to - MORE_LINES + 1, to }];
    this.#revealed = [...this.#revealed, ...below, ...above];
  }

  toggleWhole(): void {
    const isWhole = this.#revealed.some(({ to }) => to === Infinity);
    this.#revealed = isWhole ? [] : [{ from: 1, to: Infinity }];
    this.isOpen = true;
  }
}
