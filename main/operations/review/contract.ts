import * as z from 'zod/mini';
import { LANDING_CHOICES, type LandingRequest } from '../../git/landing-requests';
import type { acceptTask, answerTask, dropAsOwner, reopenTask, sendBack } from '../../ledger/changes/review';
import type { undoClosing, withUndo } from '../../ledger/changes/undo';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, OWNER, PANEL, type Result, returns } from '../define';
import { about, anyText, root, slug, text, version } from '../fields';

type Undoable<Outcome extends object> = Changed<Result<typeof withUndo<Outcome>>>;

/** Names the changes that the owner was shown. Without it, they are taken to be the pinned round. */
const digest = z.optional(z.string());

const land = about('What to ask of its agent; remembered for the repository', z.optional(z.enum(LANDING_CHOICES)));

/** The owner's answers. Those that anyone may call record the channel they came by. */
export const reviewOperations = contracts('review', {
  accept: {
    summary: 'Sign off a task that is in review.',
    input: z.strictObject({ root, slug, version: z.string(), digest, words: z.optional(anyText), land }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Undoable<Result<typeof acceptTask>> & { asked?: LandingRequest }>(),
  },

  'send-back': {
    summary: 'Return a task in review to its agent, with your words.',
    input: z.strictObject({ root, slug, version, digest, text }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof sendBack>>>(),
  },

  answer: {
    summary: 'Answer a blocked task and unblock it.',
    input: z.strictObject({ root, slug, version, text }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Omit<Result<typeof answerTask>, 'question'>>>(),
  },

  drop: {
    summary: 'Close a task without completing it.',
    input: z.strictObject({ root, slug, version, reason: text }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Undoable<Result<typeof dropAsOwner>>>(),
  },

  undo: {
    summary: 'Take back an accept or a drop, unless something has changed since.',
    input: z.strictObject({ root, token: z.string() }),
    callers: PANEL,
    effect: 'writes',
    output: returns<Result<typeof undoClosing> & { root: string }>(),
  },

  reopen: {
    summary: 'Return a completed task to review, or a dropped one to the state it was dropped from.',
    input: z.strictObject({ root, slug, version }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Changed<Result<typeof reopenTask>>>(),
  },
});
