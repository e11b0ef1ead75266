import * as z from 'zod/mini';
import type { addTask } from '../../ledger/changes/add';
import type { completeTask, dropTask } from '../../ledger/changes/close';
import type { describeTask, editTask, tickItem } from '../../ledger/changes/edit';
import type { addNote } from '../../ledger/changes/note';
import type { removeTask } from '../../ledger/changes/remove';
import type { setState } from '../../ledger/changes/state';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, PANEL, type Result, returns } from '../define';
import {
  about,
  anyText,
  anyTitle,
  blockerCause,
  files,
  language,
  priority,
  root,
  slug,
  state,
  taskContent,
  text,
  title,
  version,
} from '../fields';

const closing = {
  root,
  slug,
  evidence: about('What shows the outcome', text),
  signoff: about('The owner’s own words', text),
  files,
};

export const taskOperations = contracts('tasks', {
  init: {
    summary: 'Create a ledger in a folder.',
    input: z.strictObject({ root, language }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<{ created: boolean }>>(),
  },

  add: {
    summary: 'Add a task. With depends_on it is blocked until those tasks complete.',
    input: z.strictObject({
      root,
      slug: about('Its id, in kebab-case', slug),
      title,
      description: about('Label for lists', z.optional(anyTitle)),
      status: z.optional(state),
      priority,
      ...taskContent,
      blocker_cause: blockerCause,
      language,
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof addTask>>>(),
  },

  describe: {
    summary: 'Set the label that lists show for a task.',
    input: z.strictObject({ root, slug, description: title }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof describeTask>>>(),
  },

  edit: {
    summary: 'Replace parts of a task. Start a list item with [x] to tick it.',
    input: z.strictObject({ root, slug, priority, ...taskContent }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof editTask>>>(),
  },

  tick: {
    summary: 'Tick or untick one subtask or acceptance criterion.',
    input: z.strictObject({
      root,
      slug,
      version,
      list: z.enum(['subtasks', 'criteria']),
      index: z.int().check(z.gte(0)),
      done: z.boolean(),
    }),
    callers: PANEL,
    effect: 'writes',
    output: returns<Result<typeof tickItem> & { root: string }>(),
  },

  status: {
    summary: 'Move a task to a state.',
    input: z.strictObject({
      root,
      slug,
      state,
      from: about('Refuse unless it is in this state now', z.optional(state)),
      blocker_cause: blockerCause,
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof setState>>>(),
  },

  note: {
    summary: 'Log a note.',
    input: z.strictObject({
      root,
      note: text,
      slug: about('Also add it to this task’s progress', z.optional(slug)),
      state: about('Also move the task', z.optional(state)),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof addNote>>>(),
  },

  checkpoint: {
    summary: 'Record where the work stands and what comes next.',
    input: z.strictObject({
      root,
      summary: text,
      next: z.optional(anyText),
      files,
      slug: about('The task in hand', z.optional(slug)),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed>(),
  },

  complete: {
    summary: 'Close a task that the owner has accepted.',
    input: z.strictObject({ ...closing, legacy: about('What is left over', z.optional(anyText)) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof completeTask>>>(),
  },

  archive: {
    summary: 'Drop a task that the owner has given up.',
    input: z.strictObject({ ...closing, reason: text }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof dropTask>>>(),
  },

  remove: {
    summary: 'Delete a task that was added by mistake.',
    input: z.strictObject({ root, slug, reason: text }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof removeTask>>>(),
  },
});
