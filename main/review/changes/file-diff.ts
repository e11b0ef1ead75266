import type { Author, DiffRow, FileDiff } from '../types';
import { type Entry, imageTypeOf } from './entry';
import { linesOf } from './lines';
import { lfsPointerIn, MODES, type Pair, type Version } from './version';

const UNKNOWN: Author = { whose: 'unknown' };

/** Every line of the file, with each run of removed lines above the lines that replace it. */
export function rowsOf({ pair, lines, authors }: Entry): DiffRow[] {
  const old = linesOf(pair.before?.content);
  const now = linesOf(pair.after?.content);
  const removers = new Map(lines.removed.map((number, index) => [number, authors.removed[index] ?? UNKNOWN]));
  const adders = new Map(lines.added.map((number, index) => [number, authors.added[index] ?? UNKNOWN]));
  const rows: DiffRow[] = [];
  let before = 1;
  let after = 1;
  while (before <= old.length || after <= now.length) {
    const remover = removers.get(before);
    const adder = adders.get(after);
    if (remover) {
      rows.push({ kind: 'removed', text: old[before - 1] ?? '', before, author: remover });
      before++;
    } else if (adder) {
      rows.push({ kind: 'added', text: now[after - 1] ?? '', after, author: adder });
      after++;
    } else {
      rows.push({ kind: 'same', text: now[after - 1] ?? '', before, after });
      before++;
      after++;
    }
  }
  return rows;
}

export function hunksOf(rows: DiffRow[], context: number): DiffRow[][] {
  const spans: { from: number; to: number }[] = [];
  for (const [index, { kind }] of rows.entries()) {
    if (kind === 'same') continue;
    const last = spans.at(-1);
    const from = Math.max(0, index - context);
    const to = index + context + 1;
    if (last && from <= last.to) last.to = to;
    else spans.push({ from, to });
  }
  return spans.map(({ from, to }) => rows.slice(from, to));
}

/** Whether a line that is shown as unchanged ends in another way than it did. */
function haveLineEndsChanged({ before, after }: Pair, rows: DiffRow[]): boolean {
  const [old = [], now = []] = [before, after].map((side) => side?.content?.toString('latin1').match(/\r?\n/g) ?? []);
  return rows.some((row) => {
    if (row.kind !== 'same') return false;
    const ends = [old[row.before - 1], now[row.after - 1]];
    return ends.includes('\n') && ends.includes('\r\n');
  });
}

function remarkOn(pair: Pair, rows: DiffRow[]): 'line-ends' | 'final-newline' | undefined {
  if (haveLineEndsChanged(pair, rows)) return 'line-ends';
  const [old, now] = [pair.before, pair.after].map((side) => side?.content?.at(-1));
  return old !== undefined && now !== undefined && (old === 0x0a) !== (now === 0x0a) ? 'final-newline' : undefined;
}

function sizeInWords(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

function nameOf(side: Version | undefined): string | undefined {
  if (side?.mode === MODES.link && side.content) return side.content.toString();
  const bytes = lfsPointerIn(side)?.bytes ?? side?.bytes;
  if (bytes !== undefined) return sizeInWords(bytes);
  return side?.lack === 'unreadable' ? undefined : side?.id.slice(0, 7);
}

/** `context` is the number of unchanged lines around each change. */
export function diffOf(entry: Entry, context: number | 'whole'): FileDiff {
  const { path, digest, content } = entry.file;
  const { before, after } = entry.pair;
  // A round's content may have been pruned.
  const isWhole = [before, after].every((side) => !side || side.content);
  if (content === 'image' && isWhole) {
    const urlOf = (side?: Version) =>
      side?.content && `data:image/${imageTypeOf(path) ?? ''};base64,${side.content.toString('base64')}`;
    return { path, digest, kind: 'image', before: urlOf(before), after: urlOf(after) };
  }
  if (content !== 'text' || !isWhole) {
    return { path, digest, kind: 'named', before: nameOf(before), after: nameOf(after) };
  }
  const rows = rowsOf(entry);
  const hunks = context === 'whole' && rows.length > 0 ? [rows] : hunksOf(rows, Number(context));
  const length = rows.length - entry.lines.removed.length;
  return { path, digest, kind: 'text', hunks, length, remark: remarkOn(entry.pair, rows) };
}
