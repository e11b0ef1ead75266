import Check from '@lucide/svelte/icons/check';
import { tick } from 'svelte';
import { revealedLine } from '../../main/text/hidden-characters';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import type { KeyMap } from '../state/keys.svelte';
import type { Cursor, Step } from './cursor.svelte';
import type { FileView } from './file-view.svelte';
import type { FileViews } from './file-views.svelte';
import { growth } from './growth.svelte';
import { placeOf } from './rows';

/** The toolbar and a file's heading lie over this much of the top of the view, in pixels. */
const COVERED = 64;

/** Moves the cursor and the view together. */
export class Navigation {
  #moves: Promise<void> = Promise.resolve();

  constructor(
    private readonly files: FileViews,
    private readonly cursor: Cursor,
    private readonly frame: () => HTMLElement | undefined,
  ) {}

  get #scroller(): HTMLElement | undefined {
    return this.frame()?.closest<HTMLElement>('.scroll') ?? undefined;
  }

  get #cursorElement(): Element | undefined {
    return this.frame()?.querySelector('.cursor') ?? undefined;
  }

  #isCursorInView(): boolean {
    const view = this.#scroller?.getBoundingClientRect();
    const box = this.#cursorElement?.getBoundingClientRect();
    return !!view && !!box && box.bottom > view.top && box.top < view.bottom;
  }

  /** After the owner has scrolled away from the cursor, the keys go on from the top of the view. */
  #catchUp(): void {
    const frame = this.frame();
    if (!frame || this.#isCursorInView()) return;
    const top = (this.#scroller?.getBoundingClientRect().top ?? 0) + COVERED;
    const startsAbove = (element: Element) => element.getBoundingClientRect().top < top;
    const file = [...frame.querySelectorAll<HTMLElement>('[data-path]')].findLast(startsAbove);
    const line = [...(file?.querySelectorAll<HTMLElement>('.code') ?? [])].findLast(startsAbove);
    const view = this.files.all.find(({ path }) => path === file?.dataset.path);
    const row = view?.rows.find((each) => {
      const place = placeOf(view.path, each);
      return place.side === line?.dataset.side && String(place.line) === line.dataset.line;
    });
    this.cursor.put(view, row);
  }

  async #show(block: ScrollLogicalPosition): Promise<void> {
    await tick();
    this.#scroller?.focus({ preventScroll: true });
    this.#cursorElement?.scrollIntoView({ block: this.cursor.row ? block : 'start' });
  }

  /** A move may wait for a file to be read, and the keys pressed meanwhile count in their order. */
  #move(move: () => unknown, block: ScrollLogicalPosition = 'start'): void {
    this.#moves = this.#moves.then(async () => {
      this.#catchUp();
      await move();
      await this.#show(block);
    });
  }

  showStart(): void {
    this.frame()?.scrollIntoView({ block: 'start' });
  }

  open(view: FileView): void {
    view.isOpen = true;
    this.#move(() => this.cursor.put(view));
  }

  chooseFile(): void {
    const t = app.text.diff;
    const options = this.files.groups.flatMap(({ whose, tasks, hasHeading, views }) =>
      views.map((view) => {
        const { size } = view.file;
        return {
          label: revealedLine(view.path),
          group: hasHeading ? t.groups[whose](tasks) : undefined,
          note: size && `+${size.added} −${size.removed}`,
          icon: view.isViewed ? Check : undefined,
          run: () => this.open(view),
        };
      }),
    );
    void dialogs.choose('menu', { title: t.goToFile, options });
  }

  toggleAll(): void {
    const isOpen = this.files.all.some((view) => !view.isOpen);
    for (const view of this.files.all) view.isOpen = isOpen;
  }

  toggleGrowth(): void {
    void growth.set(!growth.isGrown);
  }

  /** Lines wrap anew at another width, which would move the cursor out of view. */
  resized(): void {
    if (this.cursor.view && !this.frame()?.contains(document.activeElement)) void this.#show('nearest');
  }

  #onFile(act: (view: FileView) => unknown, block: ScrollLogicalPosition = 'nearest'): void {
    this.#move(async () => {
      if (!this.cursor.view) this.cursor.moveByFile(1);
      if (this.cursor.view) await act(this.cursor.view);
    }, block);
  }

  /** The lines that arrive push the cursor down, so it can be brought into view only after them. */
  async #toggleWhole(view: FileView): Promise<void> {
    view.toggleWhole();
    await this.files.load(view);
  }

  #toggleViewed(view: FileView): void {
    view.isViewed = !view.isViewed;
    if (view.isViewed) this.cursor.moveByFile(1);
  }

  /** Without a cursor in view, the arrows scroll as they do elsewhere. */
  #arrow(step: Step, event: KeyboardEvent): boolean {
    const { cursor } = this;
    if (event.target !== this.#scroller || !cursor.row || !this.#isCursorInView()) return false;
    this.#move(() => cursor.moveByLine(step, event.shiftKey), 'nearest');
    return true;
  }

  /** `choose` is called to comment on the cursor's lines. */
  keys(choose: () => void): KeyMap {
    const { cursor } = this;
    const comment = () => {
      if (!cursor.row || !this.#isCursorInView()) return false;
      choose();
      return true;
    };
    const enter = (event: KeyboardEvent) => {
      if (event.target !== this.#scroller || !this.#isCursorInView()) return false;
      if (!comment()) this.#onFile((view) => (view.isOpen = !view.isOpen));
      return true;
    };
    return {
      ']': () => this.#move(() => cursor.moveByChange(1)),
      '[': () => this.#move(() => cursor.moveByChange(-1)),
      '}': () => this.#move(() => cursor.moveByFile(1)),
      '{': () => this.#move(() => cursor.moveByFile(-1)),
      ArrowDown: (event) => this.#arrow(1, event),
      ArrowUp: (event) => this.#arrow(-1, event),
      c: comment,
      Enter: enter,
      v: () => this.#onFile((view) => this.#toggleViewed(view)),
      '+': () => this.#onFile((view) => this.#toggleWhole(view), 'center'),
      t: () => this.chooseFile(),
      z: () => this.toggleAll(),
      f: () => this.toggleGrowth(),
    };
  }
}
