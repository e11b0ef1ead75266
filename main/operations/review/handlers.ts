import { isAboutClosing } from '../../agents/messages/message';
import { withdrawMessage } from '../../agents/messages/send';
import { readOpen } from '../../agents/messages/store';
import { acceptTask, answerTask, dropAsOwner, reopenTask, sendBack } from '../../ledger/changes/review';
import { slugOfClosing, undoClosing, withUndo } from '../../ledger/changes/undo';
import { change, naming } from '../change-ledger';
import type { Context, Handlers } from '../define';
import { changeAndSend, relayNotice } from '../messages/sending';
import type { reviewOperations } from './contract';

/** A task that is open again must not have its agent told that it was closed. */
async function withdrawClosing({ root, slug }: { root: string; slug: string }, context: Context): Promise<void> {
  const { home, now } = context;
  const closings = readOpen(home).filter(
    ({ message }) => isAboutClosing(message) && message.task?.root === root && message.task.slug === slug,
  );
  for (const { marker } of closings) withdrawMessage(home, marker, now());
  if (closings.length > 0) await context.onWritten?.({ kind: 'messages' });
}

export const handlers: Handlers<typeof reviewOperations> = {
  accept: (input, context) =>
    changeAndSend(input, context, (draft, post) => {
      const accept = () => acceptTask(draft, { ...input, isSent: post.hasAgent }, context.caller);
      const closed = withUndo(draft, input.slug, context.caller, accept);
      if (post.hasAgent && input.words) post.send({ kind: 'accept', text: input.words });
      return { ...closed, message: `Accepted ${closed.slug}.${naming(closed.released, 'Released')}` };
    }),

  'send-back': (input, context) =>
    changeAndSend(input, context, (draft, post) => {
      const returned = sendBack(draft, input, context.caller);
      post.send({ kind: 'send-back', text: input.text });
      return { ...returned, message: `Sent ${input.slug} back.${relayNotice(context)}` };
    }),

  answer: (input, context) =>
    changeAndSend(input, context, (draft, post) => {
      const { question, ...answered } = answerTask(draft, input, context.caller);
      post.send({
        kind: 'answer',
        text: input.text,
        question,
        awaitsStart: !post.hasAgent && answered.state !== 'doing',
      });
      const lead = `Answered ${input.slug}, which is now ${answered.state}.`;
      return { ...answered, message: lead + relayNotice(context) };
    }),

  drop: (input, context) =>
    changeAndSend(input, context, (draft, post) => {
      const drop = () => dropAsOwner(draft, { ...input, isSent: post.hasAgent }, context.caller);
      const closed = withUndo(draft, input.slug, context.caller, drop);
      if (post.hasAgent) post.send({ kind: 'drop', text: input.reason });
      return { ...closed, message: `Dropped ${closed.slug}.${naming(closed.dependents, 'Still waiting for it')}` };
    }),

  async undo(input, context) {
    const undone = await change({ ...input, slug: slugOfClosing(input.token) }, context, (draft) =>
      undoClosing(draft, input.token, context.caller),
    );
    await withdrawClosing(undone, context);
    return undone;
  },

  async reopen(input, context) {
    const reopened = await change(input, context, (draft) => {
      const opened = reopenTask(draft, input, context.caller);
      const blocked = naming(opened.blocked, 'Blocked again');
      return { ...opened, message: `Reopened ${input.slug}, which is now ${opened.state}.${blocked}` };
    });
    await withdrawClosing(reopened, context);
    return reopened;
  },
};
