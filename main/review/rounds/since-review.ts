// What has changed since the owner sent a task back.
import { applyStep } from '../changes/base';
import { authorsIn } from '../changes/attribute';
import { type Entry, entryOf } from '../changes/entry';
import { isUnderReview } from '../under-review';
import type { ChangedLines } from '../changes/lines';
import type { Reading } from '../changes/read';
import { joinRenames } from '../changes/renames';
import { isSame, type Pair } from '../changes/version';
import type { FileAuthors } from '../edits/attribution';
import type { Author } from '../types';
import type { Round } from './task-store';

/** The file as the owner saw it, with what has come from upstream since, against the file as it is now. */
function pairSince(seen: Pair, now: Pair): Pair {
  const isBaseSame = isSame(seen.before, now.before) || isSame(seen.after, now.after);
  const canFollow = !isBaseSame && seen.after && seen.before && now.before && !isSame(seen.after, now.before);
  const upstream = { before: seen.before, after: now.before };
  const before = canFollow ? applyStep(seen.after, upstream, now.after) : seen.after;
  return { path: now.path, renamedFrom: seen.path === now.path ? undefined : seen.path, before, after: now.after };
}

/** For a round, which has only the authors of its whole changes to go by. */
function authorsAsIn(whole: Entry | undefined, lines: ChangedLines): FileAuthors {
  const { whose = 'unknown', others = [] } = whole?.file ?? {};
  const usual: Author = { whose: whose === 'own' ? 'own' : 'unknown' };
  const adders = new Map(whole?.lines.added.map((number, index) => [number, whole.authors.added[index]]));
  const added = lines.added.map((number) => adders.get(number) ?? usual);
  return { whose, others, added, removed: lines.removed.map(() => usual) };
}

/** A file that has left the changes is as it was at the start again. */
function undone({ path, renamedFrom, before, after }: Pair): Pair {
  return { path: renamedFrom ?? path, renamedFrom: renamedFrom && path, before: after, after: before };
}

/** Each file of the changes now, with the entry that the owner was shown for it, and the entries that are left over. */
function matchUp(now: Entry[], reviewed: Entry[]) {
  const left = new Map(reviewed.map((entry) => [entry.pair.path, entry]));
  const byOldPath = new Map(reviewed.map((entry) => [entry.pair.renamedFrom ?? entry.pair.path, entry]));
  const currentPaths = new Set(now.map(({ pair }) => pair.path));
  const matched = now.map((entry) => {
    const { path, renamedFrom } = entry.pair;
    const moved = byOldPath.get(renamedFrom ?? path);
    const seen = left.get(path) ?? (moved && !currentPaths.has(moved.pair.path) ? moved : undefined);
    if (seen) left.delete(seen.pair.path);
    return { entry, seen };
  });
  return { matched, left: [...left.values()] };
}

/** The owner was not asked to read a file that was folded, and one whose content was pruned cannot be compared. */
function canCompare(seen: Entry, now: Entry): boolean {
  const isPruned = seen.file.content === 'text' && seen.pair.after && !seen.pair.after.content;
  return !isPruned && (isUnderReview(seen.file) || !isUnderReview(now.file));
}

export function sinceReview({ entries, attribution }: Reading, reviewed: Round): Entry[] {
  const { matched, left } = matchUp(entries, reviewed.entries);
  const pairs = [
    ...matched.map(({ entry, seen }) =>
      seen && canCompare(seen, entry) ? pairSince(seen.pair, entry.pair) : entry.pair,
    ),
    ...left.filter(({ file }) => isUnderReview(file)).map(({ pair }) => undone(pair)),
  ];
  const changed = pairs.filter(({ before, after, renamedFrom }) => renamedFrom !== undefined || !isSame(before, after));
  const wholes = new Map(entries.map((entry) => [entry.pair.path, entry]));
  return joinRenames(changed).map((pair) => {
    const whole = wholes.get(pair.path);
    if (whole?.pair === pair) return whole;
    return entryOf(pair, (lines) =>
      attribution ? authorsIn(attribution, pair, lines, { since: reviewed.at }) : authorsAsIn(whole, lines),
    );
  });
}
