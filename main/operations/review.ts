import * as z from 'zod/mini';
import { ANYONE, define, OWNER } from './define';
import { anyText, root, slug, text, version } from './fields';
import { change, naming } from './lazy-change';

/** The owner's answers. Those that anyone may call record the channel they came by. */
export const reviewOperations = {
  accept: define({
    summary: 'Sign off a task that is in review.',
    input: z.strictObject({ root, slug, version: z.string(), words: z.optional(anyText) }),
    callers: OWNER,
    run: (input, context) =>
      change(input, context, (draft, { acceptTask }) => {
        const closed = acceptTask(draft, input, context.caller);
        return { ...closed, message: `Accepted ${closed.slug}.${naming(closed.released, 'Released')}` };
      }),
  }),

  'send-back': define({
    summary: 'Return a task in review to its agent, with your words.',
    input: z.strictObject({ root, slug, version, text }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { sendBack }) => ({
        ...sendBack(draft, input, context.caller),
        message: `Sent ${input.slug} back.`,
      })),
  }),

  answer: define({
    summary: 'Answer a blocked task and unblock it.',
    input: z.strictObject({ root, slug, version, text }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { answerTask }) => {
        const answered = answerTask(draft, input, context.caller);
        return { ...answered, message: `Answered ${input.slug}, which is now ${answered.state}.` };
      }),
  }),

  drop: define({
    summary: 'Close a task without completing it.',
    input: z.strictObject({ root, slug, version, reason: text }),
    callers: OWNER,
    run: (input, context) =>
      change(input, context, (draft, { dropAsOwner }) => {
        const closed = dropAsOwner(draft, input, context.caller);
        return { ...closed, message: `Dropped ${closed.slug}.${naming(closed.dependents, 'Still waiting for it')}` };
      }),
  }),

  reopen: define({
    summary: 'Return a closed task to review.',
    input: z.strictObject({ root, slug, version }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { reopenTask }) => {
        const reopened = reopenTask(draft, input, context.caller);
        return { ...reopened, message: `Reopened ${input.slug}.${naming(reopened.blocked, 'Blocked again')}` };
      }),
  }),
};
