import * as z from 'zod/mini';
import { LANDING_CHOICES, LANDING_REQUESTS } from '../../git/landing-requests';
import type { Removable } from '../../review/landing/worktree';
import type { LandingRow } from '../../workspace/queries/unlanded';
import { contracts, OWNER, PANEL, returns } from '../define';
import { about, flag, root, slug } from '../fields';

/** Landed work whose worktree can be removed. */
export type RemovableRow = LandingRow & { worktree: Removable };

/** Accepted work, on its way into the default branch. */
export const landingOperations = contracts('landing', {
  'landing.check': {
    summary: 'Find out which accepted work has landed.',
    input: z.strictObject({}),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<object>(),
  },

  'landing.removable': {
    summary: 'The landed work whose worktrees can be removed.',
    input: z.strictObject({}),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<RemovableRow[]>(),
  },

  'landing.list': {
    summary: 'The accepted work that has not landed, as last checked.',
    input: z.strictObject({}),
    callers: PANEL,
    effect: 'reads',
    output: returns<{ unlanded: LandingRow[]; worktrees: number }>(),
  },

  'landing.of-task': {
    summary: 'Whether a closed task’s changes have landed, as last checked.',
    input: z.strictObject({ root: z.string(), slug }),
    callers: PANEL,
    effect: 'reads',
    output: returns<{ landing?: LandingRow }>(),
  },

  'landing.choose': {
    summary: 'Set what Accept asks of the agent in a repository.',
    input: z.strictObject({ root: z.string(), land: z.enum(LANDING_CHOICES) }),
    callers: PANEL,
    effect: 'writes',
    output: returns<object>(),
  },

  'landing.ask': {
    summary: 'Ask the agent of an accepted task to commit, merge or open a pull request.',
    input: z.strictObject({ root, slug, land: about('What to ask for', z.enum(LANDING_REQUESTS)) }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ slug: string; message: string }>(),
  },

  'landing.dismiss': {
    summary: 'Take accepted work off the inbox, landed or not.',
    input: z.strictObject({ root, slug, undo: about('List it again', flag) }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ slug: string; message: string }>(),
  },

  'landing.worktree': {
    summary: 'What removing the worktree of a landed task would delete.',
    input: z.strictObject({ root, slug }),
    callers: OWNER,
    effect: 'runs-git',
    output: returns<Removable>(),
  },

  'landing.remove-worktree': {
    summary: 'Remove the worktree of a task that has landed, if it is clean and not in use.',
    /** `ignored` holds the ignored files that the owner agreed to lose. */
    input: z.strictObject({ root, slug, ignored: z.optional(z.array(z.string())) }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ path: string; message: string }>(),
  },
});
