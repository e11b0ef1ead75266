import { createContext, type Snippet } from 'svelte';
import type { DiffRow } from '../../main/review/types';
import type { Cursor } from './cursor.svelte';
import type { FileView } from './file-view.svelte';
import type { FileViews } from './file-views.svelte';
import type { Pace } from './pace';
import type { LinePlace } from './place';

/** In pixels, as the styles have them. They are the guess at the size of what has not been drawn yet. */
export const HEIGHTS = { line: 18, heading: 32 };

/** What every part of one review's diff shares. */
export interface DiffContext {
  readonly files: FileViews;
  readonly cursor: Cursor;
  readonly pace: Pace;
  readonly isSideBySide: boolean;
  readonly under: Snippet<[LinePlace]> | undefined;
  /** The pointer went down on a line's number. */
  press: (view: FileView, row: DiffRow, event: PointerEvent) => void;
  /** The pointer came over a line. */
  enter: (view: FileView, row: DiffRow) => void;
  edit: (view: FileView) => unknown;
}

export const [getDiff, setDiff] = createContext<DiffContext>();
