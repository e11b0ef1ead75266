import type { Task } from '../../ledger/format/task';
import { taskPath } from '../../ledger/layout';
import type { Ledger } from '../../ledger/ledger';
import { unlessRefused } from '../../text/refusal';

export type TrackedTask = Task & { isOpen: boolean };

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
