import type { Task } from '../../ledger/format/task';
import { unlessFailed } from '../../text/refusal';
import type { ActiveSession } from '../active-session';
import { deliver, deliverInSection, othersUndelivered } from '../messages/deliver';
import { feedbackFor, withoutMessages } from './feedback';

/** The rest of the context needs room too. What is left of a long message follows at the next tool call. */
const MESSAGES_SHARE = 0.5;

function ownMessages(active: ActiveSession) {
  const { host } = active;
  return host.hasResidentSection
    ? deliverInSection(active)
    : deliver(active, Math.floor(host.contextBytes * MESSAGES_SHARE));
}

/** The parts of the context that come from the owner, or say that they do. `tasks` have feedback in their files. */
export function ownersWords(active: ActiveSession, tasks: Task[], mayDeliver: boolean) {
  const own = (mayDeliver ? unlessFailed(() => ownMessages(active)) : undefined) ?? { text: '', messages: [] };
  return {
    own,
    undelivered: unlessFailed(() => othersUndelivered(active)) ?? [],
    feedback: feedbackFor(active, withoutMessages(tasks, active.runtime.home, own.messages)),
  };
}

/** Notes that the session is given these tasks' feedback, and returns those whose feedback is new to it. */
export function noteFeedbackGiven({ journal }: ActiveSession, tasks: Task[]): Task[] {
  const fresh = tasks.filter(({ slug, feedbackAt = 0 }) => journal.session.delivered[slug] !== feedbackAt);
  const values = Object.fromEntries(fresh.map(({ slug, feedbackAt = 0 }) => [slug, feedbackAt]));
  if (fresh.length > 0) journal.record({ kind: 'add', to: 'delivered', values });
  return fresh;
}
