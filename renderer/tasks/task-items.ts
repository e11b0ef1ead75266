import { SvelteMap } from 'svelte/reactivity';
import type { Failure, TaskRow } from '../../main/desktop/panel-types';
import type { KeyMap } from '../state/keys.svelte';
import { nav } from '../state/nav.svelte';
import { taskKey } from '../state/route';
import { isDeliberate } from '../state/steady';
import { accept } from './decisions';
import { agreesDespite, doubtsOfRow } from './doubts';

export interface TaskItem {
  kind: 'task';
  key: string;
  task: TaskRow;
}

const items = new WeakMap<TaskRow, TaskItem>();

/** A row that has not changed keeps its item, so that the list does not draw it again. */
export function taskItem(task: TaskRow): TaskItem {
  let item = items.get(task);
  if (!item) {
    item = { kind: 'task', key: taskKey(task), task };
    items.set(task, item);
  }
  return item;
}

const isTaskItem = (item: { kind: string }): item is TaskItem => item.kind === 'task';

/** Why Accept was refused on a row, by the row's key. */
export const refusals = new SvelteMap<string, Failure>();
const accepting = new Set<string>();

export const canAccept = (task: TaskRow): boolean => task.state === 'review' && !task.fault;

export async function acceptRow(task: TaskRow): Promise<void> {
  const key = taskKey(task);
  if (accepting.has(key)) return;
  const doubts = doubtsOfRow(task);
  if (doubts.length > 0 && !(await agreesDespite(task.label, doubts))) return;
  accepting.add(key);
  const reply = await accept({ ...task, version: task.version ?? '' }, task.round?.digest);
  accepting.delete(key);
  refusals.clear();
  if (!reply.ok) refusals.set(key, reply);
}

/** Returns false for an item that is not a task, which the list then skips. */
export function previewTask(item: { kind: string }): boolean {
  if (!isTaskItem(item)) return false;
  nav.openTask(item.task);
  return true;
}

export function taskKeys(item: { kind: string }): KeyMap {
  if (!isTaskItem(item) || !canAccept(item.task)) return {};
  return {
    a(event) {
      if (isDeliberate(event)) void acceptRow(item.task);
    },
  };
}
