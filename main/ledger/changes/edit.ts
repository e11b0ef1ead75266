import type { Lines } from '../../text/lines';
import { refusal } from '../../text/refusal';
import { oneLine } from '../../text/text';
import { allCompleted, assertPredecessors, waitsOnPredecessors } from '../dependencies';
import type { Draft } from '../draft';
import { type ChecklistName, type NewItem, setList, setTick } from '../format/checklist';
import { parseFrontMatter, setKeys, textOf } from '../format/front-matter';
import { labelOf } from '../format/head';
import { setTitle } from '../format/parts';
import type { Replaced } from '../format/replaced';
import type { Task } from '../format/task';
import { parseBody, setText } from '../format/task-body';
import type { Language } from '../../text/language';
import { taskPath } from '../layout';
import type { Priority } from '../priority';
import { requireTask, type TaskReference } from '../require-task';
import type { State } from '../states';
import { moveDependent } from './state';

export interface TaskContent {
  goal?: string;
  /** An item that starts with `[x]` or `[ ]` sets its tick. */
  subtasks?: string[];
  criteria?: string[];
  blocker?: string;
  files?: string[];
  depends_on?: string[];
  priority?: Priority;
}

export interface TaskEdit extends TaskReference, TaskContent {
  title?: string;
}

const CONTENT_KEYS = ['goal', 'subtasks', 'criteria', 'blocker', 'files', 'depends_on', 'priority'] as const;

/** A task without the key is of normal priority. */
export const storedPriority = (priority: Priority | undefined) => (priority === 'normal' ? undefined : priority);

function checklistItem(text: string): NewItem {
  const box = /^(?:[-*] )?\[([ xX])\]\s+(?=\S)/.exec(text);
  return box ? { text: text.slice(box[0].length), done: box[1] !== ' ' } : { text };
}

/** Returns the text that is gone from each section. */
export function fillSections(file: Lines, content: TaskContent, language: Language): Replaced {
  const replaced: Replaced = {};
  for (const name of ['goal', 'blocker'] as const) {
    if (content[name] !== undefined) replaced[name] = setText(file, name, content[name], language);
  }
  for (const name of ['subtasks', 'criteria'] as const) {
    if (content[name]) replaced[name] = setList(file, name, content[name].map(checklistItem), language);
  }
  const files = content.files?.map((text) => ({ text }));
  if (files) replaced.files = setList(file, 'files', files, language);
  return replaced;
}

/** Those of the old values that the new list, if there is one, leaves out. */
const leftOut = (old: string[], given = old) => old.filter((value) => !given.includes(value));

/** A task that has not been started follows its predecessors: it waits for new ones, and is freed from removed ones. */
function setPredecessors(draft: Draft, task: Task, dependsOn: string[]): State | undefined {
  assertPredecessors(draft, task.slug, dependsOn);
  const mustWait = !allCompleted(draft, dependsOn);
  const isManual = task.state === 'blocked' && task.blockerCause !== 'dependency';
  const cause = isManual ? 'manual' : 'dependency';
  setKeys(draft.edit(taskPath(task.slug)), {
    depends_on: dependsOn.length > 0 ? dependsOn : undefined,
    blocker_cause: dependsOn.length > 0 || isManual ? cause : undefined,
  });
  const state = mustWait ? 'blocked' : 'todo';
  if (!(mustWait ? task.state === 'todo' : waitsOnPredecessors(task))) return task.state;
  moveDependent(draft, task, state);
  return state;
}

/** Returns the value that is gone, which may be words typed by hand. */
function setPriority(file: Lines, priority: Priority): string | undefined {
  const before = textOf(parseFrontMatter(file.all), 'priority');
  setKeys(file, { priority: storedPriority(priority) });
  return before === priority ? undefined : before;
}

export const changedParts = (edit: TaskEdit) =>
  (['title', ...CONTENT_KEYS] as const).filter((key) => edit[key] !== undefined);

export function editTask(draft: Draft, input: TaskEdit) {
  const changed = changedParts(input);
  if (changed.length === 0) throw refusal('task.nothing-to-edit', { fields: CONTENT_KEYS });
  const task = requireTask(draft, input);
  const file = draft.edit(taskPath(task.slug));
  const replaced = fillSections(file, input, draft.language());
  if (input.files) setKeys(file, { files: input.files });
  const onlyInFrontMatter = leftOut(task.files, input.files).filter((path) => !replaced.files?.includes(path));
  replaced.files = [replaced.files ?? '', ...onlyInFrontMatter].join('\n').trim();
  replaced.depends_on = leftOut(task.dependsOn, input.depends_on).join('\n');
  if (input.priority) replaced.priority = setPriority(file, input.priority);
  if (input.title !== undefined && input.title !== task.title) {
    setTitle(file, task.title, input.title);
    replaced.title = task.title;
    draft.record({ kind: 'described', slug: task.slug, text: labelOf(input.title, task.description) });
  }
  draft.record({ kind: 'edited', slug: task.slug, text: changed.join(', '), replaced });
  const state = input.depends_on ? setPredecessors(draft, task, input.depends_on) : task.state;
  return { slug: task.slug, changed, state };
}

export function describeTask(draft: Draft, input: TaskReference & { description: string }) {
  const { slug, title, description } = requireTask(draft, input);
  const label = labelOf(title, input.description);
  setKeys(draft.edit(taskPath(slug)), { description: input.description, updated: draft.today });
  const replaced = { description: description === input.description ? undefined : description };
  draft.record({ kind: 'described', slug, text: label, replaced });
  return { slug, label };
}

export interface Tick extends TaskReference {
  list: ChecklistName;
  index: number;
  done: boolean;
}

export function tickItem(draft: Draft, input: Tick) {
  const { slug } = requireTask(draft, input);
  const file = draft.edit(taskPath(slug));
  const text = setTick(file, input.list, input.index, input.done);
  if (text === undefined) {
    const count = parseBody(file.all)[input.list].items.length;
    throw refusal('task.no-such-item', { slug, items: count, list: input.list });
  }
  draft.record({ kind: 'edited', slug, text: `[${input.done ? 'x' : ' '}] ${oneLine(text)}` });
  return { slug };
}
