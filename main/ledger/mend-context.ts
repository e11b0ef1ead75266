import type { Lines } from '../text/lines';
import { unlessRefused } from '../text/refusal';
import { parseCheckpoint } from './format/checkpoint';
import { conflictSides, type Sides } from './format/conflicts';
import type { LogEvent } from './format/log-event';
import { mergeLog } from './format/merge-log';
import { paths } from './layout';
import type { Ledger } from './ledger';

const BOM_BYTES = 3;

/** The part of a draft that mending needs. */
interface Editable extends Ledger {
  edit: (path: string) => Lines;
}

/** A file that cannot be read is left alone. Every write asks, so a file is decoded only if a line starts with a marker. */
export function sidesOf(ledger: Ledger, path: string): Sides | undefined {
  return unlessRefused(() => {
    const bytes = ledger.bytes(path);
    // The search is fastest when it starts with a rare byte.
    const first = bytes?.indexOf('<<<<<<<') ?? -1;
    const hasMarker = first >= 0 && (first <= BOM_BYTES || bytes?.includes('\n<<<<<<<', first - 1));
    return hasMarker ? conflictSides(ledger.lines(path) ?? []) : undefined;
  });
}

/** Keeps both sides of a conflicted log. */
export function mendLog(draft: Editable): void {
  const sides = sidesOf(draft, paths.log);
  if (sides) draft.edit(paths.log).replace(mergeLog(sides));
}

/** Keeps the newer side of a conflicted checkpoint, and gives the log entry that holds the other. */
export function mendCheckpoint(draft: Editable): LogEvent | undefined {
  const sides = sidesOf(draft, paths.checkpoint);
  if (!sides) return undefined;
  const { ours, theirs } = sides;
  const isOursNewer = (parseCheckpoint(ours).at ?? 0) >= (parseCheckpoint(theirs).at ?? 0);
  draft.edit(paths.checkpoint).replace(isOursNewer ? ours : theirs);
  return { kind: 'superseded', text: (isOursNewer ? theirs : ours).join('\n').trim() };
}
