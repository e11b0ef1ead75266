import { acceptTask, answerTask, dropAsOwner, reopenTask, sendBack } from '../../ledger/changes/review';
import { slugOfClosing, undoClosing, withUndo } from '../../ledger/changes/undo';
import { change, naming } from '../change-ledger';
import type { Context, Handlers } from '../define';
import type { reviewOperations } from './contract';

const relayNotice = ({ caller }: Context) => (caller === 'agent' ? ' It is recorded as relayed by an agent.' : '');

export const handlers: Handlers<typeof reviewOperations> = {
  accept: (input, context) =>
    change(input, context, (draft) => {
      const closed = withUndo(draft, input.slug, context.caller, () => acceptTask(draft, input, context.caller));
      return { ...closed, message: `Accepted ${closed.slug}.${naming(closed.released, 'Released')}` };
    }),

  'send-back': (input, context) =>
    change(input, context, (draft) => {
      const returned = sendBack(draft, input, context.caller);
      return { ...returned, message: `Sent ${input.slug} back.${relayNotice(context)}` };
    }),

  answer: (input, context) =>
    change(input, context, (draft) => {
      const answered = answerTask(draft, input, context.caller);
      const lead = `Answered ${input.slug}, which is now ${answered.state}.`;
      return { ...answered, message: lead + relayNotice(context) };
    }),

  drop: (input, context) =>
    change(input, context, (draft) => {
      const closed = withUndo(draft, input.slug, context.caller, () => dropAsOwner(draft, input, context.caller));
      return { ...closed, message: `Dropped ${closed.slug}.${naming(closed.dependents, 'Still waiting for it')}` };
    }),

  undo: (input, context) =>
    change({ ...input, slug: slugOfClosing(input.token) }, context, (draft) =>
      undoClosing(draft, input.token, context.caller),
    ),

  reopen: (input, context) =>
    change(input, context, (draft) => {
      const reopened = reopenTask(draft, input, context.caller);
      const blocked = naming(reopened.blocked, 'Blocked again');
      return { ...reopened, message: `Reopened ${input.slug}, which is now ${reopened.state}.${blocked}` };
    }),
};
