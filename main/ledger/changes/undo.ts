import { Lines } from '../../text/lines';
import { refusal } from '../../text/refusal';
import { allCompleted, dependentsOf } from '../dependencies';
import type { Draft } from '../draft';
import { paths, taskPath } from '../layout';
import type { Channel } from '../states';

const CLOSINGS_KEPT = 20;

interface Closing {
  folder: string;
  slug: string;
  at: number;
  /** The tasks that came after it in the queue, whose order no task file records. */
  queuedAfter: string[];
  /** The closed task and the dependents that it released. */
  tasks: { slug: string; textBefore: string; standingAfter: string }[];
}

/** By token. Undo is offered for seconds, by the process that closed the task, so none of this is stored. */
const closings = new Map<string, Closing>();

export const slugOfClosing = (token: string): string | undefined => closings.get(token)?.slug;

/** All that must still hold for a task's old text to be right again: its files, and whether it has to wait. */
function standingOf(draft: Draft, slug: string): string {
  const task = draft.task(slug) ?? draft.archive(slug);
  return JSON.stringify([
    draft.text(taskPath(slug)),
    draft.text(taskPath(slug, 'archived')),
    allCompleted(draft, task?.dependsOn ?? []),
  ]);
}

/** Closes a task. For the panel, the result also has the token that `undoClosing` takes. */
export function withUndo<T extends object>(
  draft: Draft,
  slug: string,
  via: Channel,
  close: () => T,
): T & { undo?: string } {
  if (via !== 'panel') return close();
  const textOf = (each: string) => draft.text(taskPath(each)) ?? '';
  const candidates = [slug, ...dependentsOf(draft, slug, 'blocked').map((task) => task.slug)];
  const before = candidates.map((each) => ({ slug: each, textBefore: textOf(each) }));
  const queue = draft.rows('queue').map((row) => row.slug);
  const queuedAfter = queue.slice(queue.indexOf(slug) + 1);
  const result = close();
  const tasks = before
    .filter((task) => task.textBefore !== textOf(task.slug))
    .map((task) => ({ ...task, standingAfter: standingOf(draft, task.slug) }));

  const token = crypto.randomUUID();
  closings.set(token, { folder: draft.folder, slug, at: draft.now, queuedAfter, tasks });
  for (const old of [...closings.keys()].slice(0, -CLOSINGS_KEPT)) closings.delete(old);
  return { ...result, undo: token };
}

function changedSince(draft: Draft, { slug, at, tasks }: Closing): string | undefined {
  const changed = tasks.find((task) => task.standingAfter !== standingOf(draft, task.slug));
  if (changed) return changed.slug;
  if (!draft.archive(slug)?.completed) return undefined;
  // A dependent that was added or released since then counts on the task being complete.
  return dependentsOf(draft, slug).find(({ state, statusAt = 0 }) => state !== 'blocked' && statusAt > at)?.slug;
}

/** Holds the task's old place in the queue with a row whose state the write then corrects. A new row would go last. */
function holdPlaceInQueue(draft: Draft, { slug, queuedAfter }: Closing): void {
  const followers = new Set(queuedAfter);
  const next = draft.rows('queue').find((row) => followers.has(row.slug));
  if (next) draft.edit(paths.queue).splice(next.line, 0, [`- [todo] ${slug}`]);
}

/** Puts back the very bytes that an accept or a drop replaced. The log keeps both events. */
export function undoClosing(draft: Draft, token: string, via: Channel) {
  const closing = closings.get(token);
  if (closing?.folder !== draft.folder) {
    throw refusal('undo.expired');
  }
  const changed = changedSince(draft, closing);
  if (changed) throw refusal('undo.changed', { slug: changed });

  draft.put(taskPath(closing.slug, 'archived'), undefined);
  holdPlaceInQueue(draft, closing);
  draft.record({ kind: 'undone', slug: closing.slug, via });
  for (const { slug, textBefore } of closing.tasks) {
    draft.put(taskPath(slug), new Lines(textBefore));
    // Logging the task's own state again would restart the clock on how long it has waited.
    if (slug !== closing.slug) draft.record({ kind: 'followed', slug, state: 'blocked' });
  }
  return { slug: closing.slug };
}
