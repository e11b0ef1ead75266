// Whether a version of a file has what a task changed in it, whatever else it has.
import type { Entry } from '../changes/entry';
import { isUnderReview } from '../under-review';
import { rowsOf } from '../changes/file-diff';
import { keptLines, linesOf } from '../changes/lines';
import { mergeKeepingBoth } from '../changes/merge';
import { lfsPointerIn, type Pair, type Version } from '../changes/version';
import type { Author, DiffRow } from '../types';

/** One file's change, less other tasks' lines and those that were there before the task. */
export interface OwnChange extends Pair {
  /** For text: the earlier file, and that file with only the task's lines changed. */
  lines?: { before: string[]; after: string[] };
}

const isTasks = ({ whose }: Author) => whose === 'own' || whose === 'unknown';

function staysWithOwnChange(row: DiffRow): boolean {
  if (row.kind === 'same') return true;
  return row.kind === 'added' ? isTasks(row.author) : !isTasks(row.author);
}

function ownLinesOf(entry: Entry): OwnChange['lines'] {
  const { before, after } = entry.pair;
  const isKept = after?.content !== undefined && (!before || before.content !== undefined);
  if (!isKept || ![...entry.authors.added, ...entry.authors.removed].some(isTasks)) return undefined;
  const rows = rowsOf(entry).filter(staysWithOwnChange);
  return { before: linesOf(before?.content), after: rows.map(({ text }) => text) };
}

export function ownChangesIn(entries: Entry[]): OwnChange[] {
  return entries
    .filter(({ file }) => isUnderReview(file))
    .flatMap((entry) => {
      const { renamedFrom, before } = entry.pair;
      const change = { ...entry.pair, lines: ownLinesOf(entry) };
      return renamedFrom === undefined ? [change] : [change, { path: renamedFrom, before }];
    });
}

/** How many lines must be added or removed to make one text of the other. */
function distance(one: string[], other: string[]): number | undefined {
  const kept = keptLines(one, other);
  return kept && one.length + other.length - 2 * kept.size;
}

/**
 * A text has a change if the shortest way to it from the earlier file leads through that change. Unlike matching lines
 * one by one, this is not misled by a line that the file has several times.
 */
function hasLines({ before, after }: NonNullable<OwnChange['lines']>, text: string[]): boolean {
  const own = distance(before, after);
  const rest = distance(after, text);
  return own !== undefined && rest !== undefined && distance(before, text) === own + rest;
}

/** Git has only a pointer to an LFS file, and a huge file was never hashed, so their size has to do. */
function hasSameSize({ before, after }: OwnChange, version: Version): boolean {
  const bytes = lfsPointerIn(version)?.bytes ?? (after?.id.includes('@') ? version.bytes : undefined);
  return bytes !== undefined && bytes === after?.bytes && version.id !== before?.id;
}

/** `version` is undefined where the file does not exist. */
export function hasChange(change: OwnChange, version: Version | undefined): boolean {
  const { before, after, lines } = change;
  if (!after || !version) return after === version;
  if (before && before.mode !== after.mode && version.mode !== after.mode) return false;
  const isOnlyNameOrMode = before?.id === after.id;
  if (isOnlyNameOrMode || version.id === after.id || hasSameSize(change, version)) return true;
  return lines !== undefined && version.content !== undefined && hasLines(lines, linesOf(version.content));
}

const asContent = (lines: string[]) => Buffer.from(lines.map((line) => `${line}\n`).join(''));

/**
 * Whether one commit did to a file just what the task did. This finds a change that `hasChange` misses because its
 * lines are like some that the default branch had removed beside it.
 */
export function makesChange({ lines }: OwnChange, { before, after }: Pair): boolean {
  if (!lines || !before?.content || !after?.content) return false;
  const ours = asContent(linesOf(before.content));
  const resolved = asContent(linesOf(after.content));
  const merged = mergeKeepingBoth({ common: asContent(lines.before), ours, theirs: asContent(lines.after), resolved });
  return !ours.equals(resolved) && merged?.equals(resolved) === true;
}
