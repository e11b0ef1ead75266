// Task Master's one JSON file, which has a list of tasks for each tag.
import { visit } from 'jsonc-parser';
import { priorityNamed } from '../ledger/priority';
import { type Message, message } from '../text/message';
import { unlessFailed } from '../text/refusal';
import { faultAt, type Reading, readSourceText } from './files';
import { sourceLimits } from './limits';
import {
  assertItemCount,
  criteriaIn,
  type Fields,
  isFields,
  paragraphs,
  stateNamed,
  textOf,
  valuesOf,
} from './records';
import type { SourceFile, SourceItem } from './types';

const DEFAULT_TAG = 'master';

/** Each tag numbers its tasks from 1. */
const idIn = (tag: string, number: string): string => (tag === DEFAULT_TAG ? number : `${tag}:${number}`);

/** The built-in parser does not always say where it stopped. */
function lineOfFirstError(text: string): number | undefined {
  let first: number | undefined;
  function onError(_error: unknown, _offset: number, _length: number, line: number): void {
    first ??= line + 1;
  }
  unlessFailed(() => visit(text, { onError }, { disallowComments: true }) as unknown);
  return first;
}

function itemOf(task: Fields, path: string, tag: string, parent: SourceItem | undefined): SourceItem {
  // Within a subtask, a plain number names a subtask of the same task, and `23.5` names any.
  const idOf = (number: string) => (parent && !number.includes('.') ? `${parent.id}.${number}` : idIn(tag, number));
  const state = stateNamed(task.status);
  return {
    id: idOf(textOf(task.id)),
    title: textOf(task.title),
    // Cancelling a task leaves its subtasks as they were.
    state: parent?.state === 'dropped' && state !== 'done' ? 'dropped' : state,
    path,
    group: tag === DEFAULT_TAG ? undefined : tag,
    parent: parent?.id,
    description: paragraphs(task.description, task.details),
    criteria: criteriaIn(textOf(task.testStrategy)),
    priority: priorityNamed(textOf(task.priority)) ?? parent?.priority,
    dependsOn: valuesOf(task.dependencies).map(textOf).map(idOf),
  };
}

export function readTaskMaster(file: string, { path }: SourceFile): Reading {
  const text = readSourceText(file, sourceLimits.trackerBytes);
  const whole = text.trim() === '' ? {} : unlessFailed((): unknown => JSON.parse(text));
  if (whole === undefined) {
    return { items: [], faults: [faultAt(path, message('sources.not-json'), lineOfFirstError(text))] };
  }
  if (!isFields(whole)) return { items: [], faults: [faultAt(path, message('sources.no-task-list'))] };

  const { items, faults }: Reading = { items: [], faults: [] };
  const reject = (place: string, cause: Message) =>
    faults.push(faultAt(path, message('sources.has-bad-part', { place, cause })));

  function add(task: unknown, place: string, tag: string, parent?: SourceItem): void {
    assertItemCount(path, items.length + faults.length);
    if (!isFields(task) || !textOf(task.id) || !textOf(task.title)) {
      reject(place, message('sources.not-a-task'));
      return;
    }
    const item = itemOf(task, path, tag, parent);
    items.push(item);
    for (const [index, subtask] of valuesOf(task.subtasks).entries()) {
      add(subtask, `${place}.subtasks[${index}]`, tag, item);
    }
  }

  // Files from before there were tags have the list at the top.
  const tags = Array.isArray(whole.tasks) ? { [DEFAULT_TAG]: whole } : whole;
  for (const [tag, content] of Object.entries(tags)) {
    if (isFields(content) && Array.isArray(content.tasks)) {
      for (const [index, task] of content.tasks.entries()) add(task, `${tag}.tasks[${index}]`, tag);
    } else if (typeof content === 'object' && tag !== 'metadata') {
      reject(tag, message('sources.no-task-list'));
    }
  }
  return { items, faults };
}
