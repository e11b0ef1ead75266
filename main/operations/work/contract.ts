import * as z from 'zod/mini';
import type { FileDiff, Review } from '../../review/types';
import type { uncommittedSignoffs } from '../../review/uncommitted-signoffs';
import { contracts, PANEL, type Result, returns } from '../define';
import { slug } from '../fields';

const root = z.string();
const scope = z.optional(z.enum(['whole', 'since-review']));
/** How many unchanged lines to give around each change. */
const context = z.optional(z.union([z.int().check(z.gte(0)), z.literal('whole')]));

/** What git says of a task's work. */
export const workOperations = contracts('work', {
  'panel.work': {
    summary: 'The commits and changed files of a task.',
    input: z.strictObject({ root, slug, scope }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Review>(),
  },

  'panel.uncommitted': {
    summary: 'Sign-offs in a repository’s worktrees that are not committed yet.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<Result<typeof uncommittedSignoffs>>(),
  },

  'panel.diff': {
    summary: 'The diffs of some changed files of a task.',
    input: z.strictObject({ root, slug, scope, paths: z.array(z.string()), context }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<FileDiff[]>(),
  },
});
