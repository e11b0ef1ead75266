import * as z from 'zod/mini';
import type { addTask } from '../../ledger/changes/add';
import type { editTask } from '../../ledger/changes/edit';
import type { revisePart } from '../../ledger/changes/revise';
import type { Changed } from '../change-ledger';
import { ANYONE, COMMAND_LINE, contracts, PANEL, type Result, returns } from '../define';
import { about, anyText, root, slug, text, title } from '../fields';
import { taskOperations } from '../tasks/contract';

const { title: addedTitle, ...besideTitle } = taskOperations.add.input.shape;

/** Asking for work in one text, and changing what was asked for. */
export const briefOperations = contracts('briefs', {
  'brief.add': {
    summary: 'Add a task from a brief.',
    input: z.strictObject({ ...besideTitle, slug: z.optional(slug), title: z.optional(addedTitle), brief: text }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof addTask>>>(),
  },

  'brief.read': {
    summary: 'Print a task as a brief, to edit it.',
    input: z.strictObject({ root, slug }),
    callers: COMMAND_LINE,
    effect: 'reads',
    output: returns<{ slug: string; brief: string }>(),
  },

  'brief.edit': {
    summary: taskOperations.edit.summary,
    input: z.strictObject({
      ...taskOperations.edit.input.shape,
      title: about('One line', z.optional(title)),
      brief: z.optional(text),
      base: about('A file with the brief that you started from', z.optional(text)),
    }),
    callers: COMMAND_LINE,
    effect: 'writes',
    output: returns<Changed<Result<typeof editTask>>>(),
  },

  revise: {
    summary: 'Replace one part of a task, unless it has changed from the text that the edit started from.',
    input: z.strictObject({
      root,
      slug,
      part: z.enum(['title', 'goal', 'criteria', 'subtasks', 'priority', 'depends_on']),
      base: z.string(),
      text: anyText,
    }),
    callers: PANEL,
    effect: 'writes',
    output: returns<Result<typeof revisePart> & { root: string }>(),
  },
});
