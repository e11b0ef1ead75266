// Joins what git says has changed with who changed it, and with what was uncommitted when the task started.
import type { Attribution, FileAuthors } from '../edits/attribution';
import { type Entry, entryOf, isText } from './entry';
import { type ChangedLines, changedLines, linesOf } from './lines';
import { joinRenames } from './renames';
import { Allowance, hashNameOf, isSame, type Pair, type Version, versionOnDisk } from './version';

export interface Setting {
  attribution: Attribution;
  /** The files that were uncommitted at the start: `before` as committed, and `after` as they then were. */
  uncommitted: Map<string, Pair>;
  startedAt: number | undefined;
}

export function authorsIn(
  attribution: Attribution,
  pair: Pair,
  lines: ChangedLines,
  past: { atStart?: string[]; since?: number },
): FileAuthors {
  const textOf = (side: Version | undefined) => (isText(pair) ? linesOf(side?.content) : []);
  const { path, renamedFrom } = pair;
  return attribution.of({
    path,
    renamedFrom,
    before: textOf(pair.before),
    after: textOf(pair.after),
    ...lines,
    ...past,
  });
}

function entryFromBase(attribution: Attribution, pair: Pair, start: Pair | undefined): Entry {
  const isUntouched = start?.path === pair.path && isSame(start.after, pair.after);
  const then = isUntouched ? pair : start;
  const atStart = then && (!then.after || then.after.content) ? linesOf(then.after?.content) : undefined;
  return entryOf(pair, (lines) => {
    const hasLines = lines.added.length + lines.removed.length > 0;
    if (isUntouched && !hasLines) return { whose: 'earlier', others: [], removed: [], added: [] };
    return authorsIn(attribution, pair, lines, { atStart });
  });
}

/** Whether lines that were never committed are gone. A comparison with a commit would not show that. */
function losesEarlierLines(attribution: Attribution, start: Pair, now: Version | undefined): boolean {
  if (!start.after?.content || isSame(start.after, now)) return false;
  const earlier = entryFromBase(attribution, start, start);
  const removed = new Set(changedLines(start.after.content, now?.content).removed);
  return earlier.file.whose === 'earlier' && earlier.lines.added.some((number) => removed.has(number));
}

/** Files whose uncommitted changes were thrown away. They are as in the base again, so git does not list them. */
export function discardedFiles(top: string, pairs: Pair[], { uncommitted, attribution }: Setting): Pair[] {
  const listed = new Set(pairs.map(({ path }) => path));
  const allowance = new Allowance();
  return [...uncommitted.values()].flatMap((start) => {
    const { path, before: committed, after: before } = start;
    if (listed.has(path) || !before?.content) return [];
    const onDisk = versionOnDisk({ top, hash: hashNameOf(before.id), allowance }, path);
    // One that git never had, and no longer lists, is now ignored or has come from upstream.
    if (onDisk && (!committed || onDisk.id === before.id)) return [];
    const isOwnersWork = entryFromBase(attribution, start, start).file.whose === 'earlier';
    return isOwnersWork ? { path, before, after: onDisk && { ...onDisk, mode: committed?.mode ?? before.mode } } : [];
  });
}

export function attributeFiles(pairs: Pair[], discarded: Pair[], setting: Setting): Entry[] {
  const { attribution, uncommitted, startedAt: since } = setting;
  const fromStart = (pair: Pair) => entryOf(pair, (lines) => authorsIn(attribution, pair, lines, { since }));
  const discardedPaths = new Set(discarded.map(({ path }) => path));
  return joinRenames([...pairs, ...discarded]).map((pair) => {
    const oldPath = pair.renamedFrom ?? pair.path;
    if (discardedPaths.has(oldPath)) return fromStart(pair);
    const start = uncommitted.get(pair.path) ?? uncommitted.get(oldPath);
    const isLoss =
      start &&
      isSame(start.before, pair.before) &&
      losesEarlierLines(attribution, { ...start, before: pair.before }, pair.after);
    return isLoss ? fromStart({ ...pair, before: start.after }) : entryFromBase(attribution, pair, start);
  });
}
