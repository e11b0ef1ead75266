import * as z from 'zod/mini';
import { ANYONE, type Context, define, OWNER, PANEL } from './define';
import { anyText, root, slug, text, version } from './fields';
import { change, naming } from './lazy-change';

const relayNotice = ({ caller }: Context) => (caller === 'agent' ? ' It is recorded as relayed by an agent.' : '');

/** The owner's answers. Those that anyone may call record the channel they came by. */
export const reviewOperations = {
  accept: define({
    summary: 'Sign off a task that is in review.',
    input: z.strictObject({ root, slug, version: z.string(), words: z.optional(anyText) }),
    callers: OWNER,
    run: (input, context) =>
      change(input, context, (draft, { acceptTask, withUndo }) => {
        const closed = withUndo(draft, input.slug, context.caller, () => acceptTask(draft, input, context.caller));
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
        message: `Sent ${input.slug} back.${relayNotice(context)}`,
      })),
  }),

  answer: define({
    summary: 'Answer a blocked task and unblock it.',
    input: z.strictObject({ root, slug, version, text }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { answerTask }) => {
        const answered = answerTask(draft, input, context.caller);
        return {
          ...answered,
          message: `Answered ${input.slug}, which is now ${answered.state}.${relayNotice(context)}`,
        };
      }),
  }),

  drop: define({
    summary: 'Close a task without completing it.',
    input: z.strictObject({ root, slug, version, reason: text }),
    callers: OWNER,
    run: (input, context) =>
      change(input, context, (draft, { dropAsOwner, withUndo }) => {
        const closed = withUndo(draft, input.slug, context.caller, () => dropAsOwner(draft, input, context.caller));
        return { ...closed, message: `Dropped ${closed.slug}.${naming(closed.dependents, 'Still waiting for it')}` };
      }),
  }),

  undo: define({
    summary: 'Take back an accept or a drop, unless something has changed since.',
    input: z.strictObject({ root, token: z.string() }),
    callers: PANEL,
    run: (input, context) =>
      change(input, context, (draft, { undoClosing }) => undoClosing(draft, input.token, context.caller)),
  }),

  reopen: define({
    summary: 'Return a completed task to review, or a dropped one to the state it was dropped from.',
    input: z.strictObject({ root, slug, version }),
    callers: OWNER,
    run: (input, context) =>
      change(input, context, (draft, { reopenTask }) => {
        const reopened = reopenTask(draft, input, context.caller);
        const blocked = naming(reopened.blocked, 'Blocked again');
        return { ...reopened, message: `Reopened ${input.slug}, which is now ${reopened.state}.${blocked}` };
      }),
  }),
};
