import { feedbackReminder, withoutMessages } from '../../agents/context/feedback';
import { Journal } from '../../agents/sessions/journal';
import { askOwner, startTask, submitTask } from '../../ledger/changes/work';
import { unlessFailed } from '../../text/refusal';
import { change, naming, STILL_OPEN } from '../change-ledger';
import type { Context, Handlers } from '../define';
import { REPLY_BYTES, takeTaskMessages, withTaskMessages } from '../messages/taking-up';
import { briefText } from './brief';
import type { claimOperations } from './contract';

/** The brief holds the feedback in the task's file, so the hooks need not give it again. */
function recordFeedbackGiven(
  { slug, holder, feedback, feedbackAt = 0 }: ReturnType<typeof startTask>,
  context: Context,
) {
  if (context.caller !== 'agent' || !holder || !feedback) return;
  // The task is claimed by now, also where a sandbox keeps the session from being written.
  unlessFailed(() => {
    const journal = new Journal(context.home, holder.session, context.now);
    journal.record({ kind: 'add', to: 'delivered', values: { [slug]: feedbackAt } });
    journal.save();
  });
}

export const handlers: Handlers<typeof claimOperations> = {
  async claim(input, context) {
    const started = await change({ ...input, mayBeNew: true }, context, (draft, worker) =>
      startTask(draft, input, worker),
    );
    const taken = takeTaskMessages(started, context);
    const reminder = feedbackReminder(
      withoutMessages([started], context.home, taken.messages),
      started.root,
      context.home,
      REPLY_BYTES,
    );
    recordFeedbackGiven(started, context);
    return { ...started, message: briefText(started, taken, reminder) };
  },

  ask: (input, context) =>
    change(input, context, (draft, worker) => {
      const asked = askOwner(draft, input, worker);
      return { ...asked, message: `${asked.slug} is blocked until the owner answers. The question is in their Inbox.` };
    }).then((asked) => withTaskMessages(asked, context)),

  submit: (input, context) =>
    change(input, context, (draft, worker) => {
      const submitted = submitTask(draft, input, worker);
      const unmet = naming(submitted.unmet.map(String), 'Criteria not ticked');
      const waiting = naming(submitted.openPredecessors, STILL_OPEN);
      return { ...submitted, message: `${submitted.slug} is in review.${unmet}${waiting}` };
    }).then((submitted) => withTaskMessages(submitted, context)),
};
