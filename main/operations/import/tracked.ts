import { parseSourceKey, sourceKey } from '../../ledger/format/source-key';
import type { Task } from '../../ledger/format/task';
import { taskPath } from '../../ledger/layout';
import type { Ledger } from '../../ledger/ledger';
import type { Source } from '../../sources/types';
import { groupBy } from '../../review/edits/group-by';
import { unlessRefused } from '../../text/refusal';
import { itemMark, overlap } from './marks';

export type TrackedTask = Task & { isOpen: boolean };
export type Tracked = ReadonlyMap<string, TrackedTask[]>;

/** The open and the closed tasks that name a source, by its key. The open ones come first. */
export function trackedTasks(ledger: Ledger): Map<string, TrackedTask[]> {
  const tracked = new Map<string, TrackedTask[]>();
  for (const folder of ['tasks', 'archived'] as const) {
    const isOpen = folder === 'tasks';
    for (const slug of ledger.slugs(folder)) {
      // Most tasks have no source, and need not be parsed.
      if (!unlessRefused(() => ledger.bytes(taskPath(slug, folder)))?.includes('source')) continue;
      const task = isOpen ? ledger.task(slug) : ledger.archive(slug);
      if (task?.source) tracked.set(task.source, [...(tracked.get(task.source) ?? []), { ...task, isOpen }]);
    }
  }
  return tracked;
}

/** The key that each task's item has now. A task whose item has gone is left out. */
function currentKeys({ path, items }: Source, tasks: TrackedTask[]): Map<TrackedTask, string> {
  const free = new Map(items.map((item) => [sourceKey({ path, id: item.id }), itemMark(item)]));
  const keysByMark = groupBy([...free.keys()], (key) => free.get(key) ?? '');
  const inPlace = ({ source = '', sourceMark = '' }: TrackedTask) =>
    free.get(source) === sourceMark ? source : undefined;
  const renumbered = ({ sourceMark = '' }: TrackedTask) => keysByMark.get(sourceMark)?.find((key) => free.has(key));
  const edited = ({ source = '', sourceMark = '' }: TrackedTask) =>
    overlap(free.get(source) ?? '', sourceMark) ? source : undefined;

  const keys = new Map<TrackedTask, string>();
  // The surest matches are made first, so that a looser one cannot take their item.
  for (const find of [inPlace, renumbered, edited]) {
    for (const task of tasks) {
      const key = keys.has(task) ? undefined : find(task);
      if (key === undefined) continue;
      keys.set(task, key);
      free.delete(key);
    }
  }
  return keys;
}

/** The same tasks, by the keys that their items have now in these sources. A task with no mark keeps its key. */
export function followItems(tracked: Tracked, sources: Source[]): Tracked {
  const tasks = [...tracked.values()].flat();
  const keys = new Map(tasks.map((task) => [task, task.source]));
  const marked = tasks.filter(({ sourceMark }) => sourceMark);
  const byPath = groupBy(marked, ({ source = '' }) => parseSourceKey(source).path);
  for (const source of sources) {
    const own = byPath.get(source.path);
    if (!own) continue;
    const current = currentKeys(source, own);
    for (const task of own) keys.set(task, current.get(task));
  }
  return groupBy(
    tasks.filter((task) => keys.get(task)),
    (task) => keys.get(task) ?? '',
  );
}
