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
  evidence: about('Of the outcome', text),
  signoff: about('The owner’s own words', text),
  files,
};

export const taskOperations = contracts('tasks', {
  init: {
    summary: 'Create a ledger.',
    input: z.strictObject({ root, language }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<{ created: boolean }>>(),
  },

  add: {
    summary: 'Add a task for later.',
    input: z.strictObject({
      root,
      slug: about('In kebab-case', z.string()),
      title: about('One line', title),
      description: about('Label for lists', z.optional(anyTitle)),
      status: about('At first', z.optional(state)),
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
    summary: 'Relabel a task.',
    input: z.strictObject({ root, slug, description: about('Label', title) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof describeTask>>>(),
  },

  edit: {
    summary: 'Replace parts of a task. [x] ticks.',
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
    summary: 'Move a task.',
    input: z.strictObject({
      root,
      slug,
      state: about('Move to', state),
      from: about('Only if now', z.optional(state)),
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
      note: about('Text', text),
      slug: about('Its task', z.optional(slug)),
      state: about('Move it to', z.optional(state)),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof addNote>>>(),
  },

  checkpoint: {
    summary: 'Save a checkpoint.',
    input: z.strictObject({
      root,
      summary: about('Where work stands', text),
      next: about('Next step', z.optional(anyText)),
      files,
      slug: about('Its task', z.optional(slug)),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed>(),
  },

  complete: {
    summary: 'Close a task the owner accepted.',
    input: z.strictObject({ ...closing, legacy: about('Leftovers', z.optional(anyText)) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof completeTask>>>(),
  },

  archive: {
    summary: 'Drop a task the owner gave up.',
    input: z.strictObject({ ...closing, reason: about('Why', text) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof dropTask>>>(),
  },

  remove: {
    summary: 'Delete a mistaken task.',
    input: z.strictObject({ root, slug, reason: about('Why', text) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof removeTask>>>(),
  },
});
