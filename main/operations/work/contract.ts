import * as z from 'zod/mini';
import type { readPatches } from '../../review/patches';
import type { FileDiff, Review } from '../../review/types';
import type { uncommittedSignoffs } from '../../review/uncommitted-signoffs';
import { COMMAND_LINE, contracts, PANEL, type Result, returns } from '../define';
import { about, root as anyRoot, slug } from '../fields';

const root = z.string();
const scope = z.optional(z.enum(['whole', 'since-review']));
/** How many unchanged lines to give around each change. */
const context = z.optional(z.union([z.int().check(z.gte(0)), z.literal('whole')]));
const sinceReview = about('Only what changed since you last sent it back', z.optional(z.boolean()));

/** What git says of a task's work. */
export const workOperations = contracts('work', {
  diff: {
    summary: 'Show a task’s changes, whose they are, and the checks that were run.',
    input: z.strictObject({ root: anyRoot, slug, sinceReview }),
    callers: COMMAND_LINE,
    effect: 'runs-git',
    output: returns<Result<typeof readPatches>>(),
  },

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
