import { unlessRefused } from '../text/refusal';
import type { Sides } from './format/conflicts';
import { dayOf } from './format/dates';
import { parseEvent } from './format/log-event';
import { mergeTask, type MergeSource } from './format/merge-task';
import { paths, type TaskFolder, taskPath } from './layout';
import type { Ledger } from './ledger';
import { sidesOf } from './mend-context';

function mergeSource(ledger: Ledger, slug: string): MergeSource {
  const times = new Map<string, number>();
  for (const { text, at } of unlessRefused(() => ledger.log().mentioning(slug)) ?? []) {
    const event = parseEvent(text);
    if ('slug' in event && event.slug === slug && 'text' in event) times.set(`${dayOf(at)} ${event.text}`, at);
  }
  return { language: ledger.language(), loggedAt: ({ day = '', text }) => times.get(`${day} ${text}`) };
}

/** The text that settles a task file's conflict markers, if it has some and nobody has to choose. */
export function mergedFile(ledger: Ledger, slug: string, folder: TaskFolder): readonly string[] | undefined {
  const sides = sidesOf(ledger, taskPath(slug, folder));
  return sides && mergeTask(sides, mergeSource(ledger, slug))?.lines;
}

/** The two files of a task that is both closed and open. Git leaves them when it does not see the closing as a rename. */
export function twinSides(ledger: Ledger, slug: string): Sides | undefined {
  const closed = ledger.archive(slug);
  const open = closed && ledger.task(slug);
  if (!closed || !open || closed.fault || open.fault) return undefined;
  const linesIn = (folder: TaskFolder) => ledger.lines(taskPath(slug, folder)) ?? [];
  return { ours: linesIn('archived'), theirs: linesIn('tasks'), base: [], isRegular: true };
}

/** The archive with the notes of its open twin, if those are all that the twin adds. */
export function mergedTwins(ledger: Ledger, slug: string): readonly string[] | undefined {
  const sides = twinSides(ledger, slug);
  const merged = sides && mergeTask(sides, mergeSource(ledger, slug));
  // A twin with no new note does not come from a merge. Somebody may have copied it back to reopen the task.
  return merged?.added ? merged.lines : undefined;
}

/** Whether git has left conflict markers in a ledger, or a task both open and closed. It parses no Markdown. */
export function hasConflicts(ledger: Ledger): boolean {
  const open = ledger.slugs();
  const closed = new Set(ledger.slugs('archived'));
  const files = [
    ...[paths.index, paths.queue, paths.checkpoint, paths.log],
    ...open.map((slug) => taskPath(slug)),
    ...[...closed].map((slug) => taskPath(slug, 'archived')),
  ];
  return open.some((slug) => closed.has(slug)) || files.some((path) => sidesOf(ledger, path));
}
