import type { DiffRow } from '../../main/review/types';
import type { FileView } from './file-view.svelte';
import type { FileViews } from './file-views.svelte';
import type { LinePlace } from './place';
import { changeStarts, isAt, placeOf, rangeOf } from './rows';

export type Step = 1 | -1;

/** The file and the lines that the keys act on. It holds line numbers, so it keeps its place when a file is read again. */
export class Cursor {
  view = $state.raw<FileView>();
  #head = $state.raw<LinePlace>();
  #anchor = $state.raw<LinePlace>();

  constructor(private readonly files: FileViews) {}

  #indexOf(place: LinePlace | undefined): number {
    return place && this.view?.isOpen ? this.view.rows.findIndex((row) => isAt(row, place)) : -1;
  }

  readonly #index = $derived(this.#indexOf(this.#head));
  readonly row = $derived(this.view?.rows[this.#index]);

  readonly range = $derived.by(() => {
    const ends = [this.#index, this.#indexOf(this.#anchor)];
    if (!this.view || ends.includes(-1)) return undefined;
    return rangeOf(this.view.path, this.view.rows.slice(Math.min(...ends), Math.max(...ends) + 1));
  });

  put(view: FileView | undefined, row?: DiffRow, isExtending = false): void {
    const head = view && row && placeOf(view.path, row);
    if (!isExtending || view !== this.view || !this.row) this.#anchor = head;
    this.#head = head;
    this.view = view;
  }

  moveByLine(step: Step, isExtending: boolean): void {
    const row = this.view?.rows[this.#index + step];
    if (row) this.put(this.view, row, isExtending);
    else if (!isExtending) this.moveByFile(step);
  }

  #neighbour(step: Step): FileView | undefined {
    const { all } = this.files;
    return this.view ? all[all.indexOf(this.view) + step] : all[0];
  }

  moveByFile(step: Step): void {
    this.put(this.#neighbour(step) ?? this.view);
  }

  /** A file that shows no lines counts as one change, so that nothing is passed over unseen. */
  async moveByChange(step: Step): Promise<void> {
    if (this.view && (await this.#moveWithin(this.view, step, this.#index))) return;
    const next = this.#neighbour(step);
    if (next && !(await this.#moveWithin(next, step, step > 0 ? -1 : Infinity))) this.put(next);
  }

  async #moveWithin(view: FileView, step: Step, from: number): Promise<boolean> {
    if (!view.isOpen) return false;
    if (!view.isCurrent) await this.files.load(view);
    const starts = changeStarts(view.rows);
    const index = step > 0 ? starts.find((start) => start > from) : starts.findLast((start) => start < from);
    if (index !== undefined) this.put(view, view.rows[index]);
    return index !== undefined;
  }
}
