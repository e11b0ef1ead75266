import { isAboutClosing } from '../../agents/messages/message';
import { withdrawMessage } from '../../agents/messages/send';
import { readOpen } from '../../agents/messages/store';
import { repositoryRoot } from '../../git/checkout';
import { REQUEST_NAMES, REQUEST_TEXTS } from '../../git/landing-requests';
import { acceptTask, answerTask, dropAsOwner, reopenTask, sendBack } from '../../ledger/changes/review';
import { slugOfClosing, undoClosing, withUndo } from '../../ledger/changes/undo';
import { forgetLanding } from '../../review/landing/records';
import { unlessFailed } from '../../text/refusal';
import { change, naming } from '../change-ledger';
import type { Context, Handlers } from '../define';
import { noteRequest, requestFor } from '../landing/choice';
import { changeAndSend, relayNotice } from '../messages/sending';
import { openReviewed } from '../work/open-reviewed';
import type { reviewOperations } from './contract';

/** A task that is open again has nothing to land, and must not have its agent told that it was closed. */
async function withdrawClosing({ root, slug }: { root: string; slug: string }, context: Context): Promise<void> {
  const { home, now } = context;
  unlessFailed(() => forgetLanding(home, repositoryRoot(root), slug));
  const closings = readOpen(home).filter(
    ({ message }) => isAboutClosing(message) && message.task?.root === root && message.task.slug === slug,
  );
  for (const { marker } of closings) withdrawMessage(home, marker, now());
  if (closings.length > 0) await context.onWritten?.({ kind: 'messages' });
}

/** Undefined for a task that is not in review as it was shown. The change itself refuses that one, and says why. */
async function openInReview(input: { root?: string; slug: string; version?: string }, context: Context) {
  const reviewed = await openReviewed(input, context).catch(() => undefined);
  const isAsShown = input.version === undefined || input.version === reviewed?.version;
  return isAsShown && reviewed?.task.state === 'review' ? reviewed : undefined;
}

export const handlers: Handlers<typeof reviewOperations> = {
  async accept(input, context) {
    const reviewed = await openInReview(input, context);
    const { deliver } = await import('../../review/delivered');
    const accepted = await deliver(reviewed, input.digest, async (delivered, toLand) => {
      const asked = reviewed && toLand && (await requestFor(reviewed, toLand, input.land, context));
      const request = asked && REQUEST_TEXTS[asked];
      return changeAndSend(input, context, (draft, post) => {
        const accept = () => acceptTask(draft, { ...input, request, delivered, isSent: post.hasAgent }, context.caller);
        const closed = withUndo(draft, input.slug, context.caller, accept);
        const text = [post.hasAgent && input.words, request].filter(Boolean).join('\n\n');
        if (text) post.send({ kind: 'accept', text });
        const asking = asked ? ` Asked its agent to ${REQUEST_NAMES[asked]}.` : '';
        return { ...closed, asked, message: `Accepted ${closed.slug}.${asking}${naming(closed.released, 'Released')}` };
      });
    });
    // The task is closed, also where Ledgerbar's home cannot be written.
    await noteRequest(accepted, input.land, context).catch(() => undefined);
    return accepted;
  },

  async 'send-back'(input, context) {
    // Words that an agent relays do not show that the owner has read the changes.
    const reviewed = context.caller === 'agent' ? undefined : await openInReview(input, context);
    const seen = reviewed && (await (await import('../../review/rounds/pin')).roundSentBack(reviewed, input.digest));
    const sent = await changeAndSend(input, context, (draft, post) => {
      const returned = sendBack(draft, input, context.caller);
      post.send({ kind: 'send-back', text: input.text });
      return { ...returned, message: `Sent ${input.slug} back.${relayNotice(context)}` };
    });
    if (seen) unlessFailed(() => reviewed.kept.markReviewed(seen, reviewed.now));
    return sent;
  },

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
