import * as z from 'zod/mini';
import type { readFileDiff } from '../../review/file-diff';
import type { readWork } from '../../review/work';
import { contracts, PANEL, type Result, returns } from '../define';
import { slug } from '../fields';

const root = z.string();

/** What a task changed in the code. */
export const workOperations = contracts('work', {
  'panel.work': {
    summary: 'The commits and changed files of a task.',
    input: z.strictObject({ root, slug }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Result<typeof readWork>>(),
  },

  'panel.diff': {
    summary: 'The diff of one changed file of a task.',
    input: z.strictObject({ root, slug, path: z.string() }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Result<typeof readFileDiff>>(),
  },
});
