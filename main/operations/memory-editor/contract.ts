import * as z from 'zod/mini';
import type * as editor from '../../memory/editor';
import { contracts, PANEL, type Result, returns } from '../define';

const file = { root: z.string(), id: z.string() };
const answer = z.strictObject({
  line: z.int(),
  mine: z.array(z.string()),
  theirs: z.array(z.string()),
  keep: z.enum(['mine', 'theirs', 'both']),
});

export const memoryEditorOperations = contracts('memory-editor', {
  'memory.files': {
    summary: 'The memory files of one repository and the global ones, or of every repository.',
    input: z.strictObject({ root: z.string(), everywhere: z.boolean() }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof editor.files>>(),
  },

  'memory.open': {
    summary: 'One memory file, in blocks.',
    input: z.strictObject(file),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof editor.view>>(),
  },

  'memory.save': {
    summary: 'Replace some lines of a memory file, keeping what others have changed in it since base.',
    input: z.strictObject({
      ...file,
      base: z.string(),
      line: z.int().check(z.gte(1)),
      endLine: z.int(),
      text: z.string(),
      answers: z.optional(z.array(answer)),
    }),
    callers: PANEL,
    effect: 'writes',
    output: returns<Result<typeof editor.save>>(),
  },

  'memory.diff': {
    summary: 'What restoring a backup would change.',
    input: z.strictObject({ ...file, name: z.string() }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof editor.diff>>(),
  },
});
