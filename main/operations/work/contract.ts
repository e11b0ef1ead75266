import * as z from 'zod/mini';
import type { readFileDiff } from '../../review/file-diff';
import type { uncommittedSignoffs } from '../../review/uncommitted-signoffs';
import type { readWork } from '../../review/work';
import { contracts, PANEL, type Result, returns } from '../define';
import { slug } from '../fields';

const root = z.string();

/** What git says of a task's work. */
export const workOperations = contracts('work', {
  'panel.work': {
    summary: 'The commits and changed files of a task.',
    input: z.strictObject({ root, slug }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Result<typeof readWork>>(),
  },

  'panel.uncommitted': {
    summary: 'Sign-offs in a repository’s worktrees that are not committed yet.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Result<typeof uncommittedSignoffs>>(),
  },

  'panel.diff': {
    summary: 'The diff of one changed file of a task.',
    input: z.strictObject({ root, slug, path: z.string() }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Result<typeof readFileDiff>>(),
  },
});
