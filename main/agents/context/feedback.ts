// Feedback as a task's file records it. Anybody can write a file, so only a message in Ledgerbar's home is the owner speaking.
import type { Task } from '../../ledger/format/task';
import { recordedFeedbackText } from '../../ledger/snapshot';
import { byteLength, firstBytes } from '../../text/text';
import type { ActiveSession } from '../active-session';
import type { OwnerMessage } from '../messages/message';
import { deliveredMarkers, readOpen, withTexts } from '../messages/store';
import { wholeText } from '../messages/wording';
import { otherSessions, sessionOfTask } from './own-tasks';

const SHOWN = 10;

type WithFeedback = Pick<Task, 'slug' | 'feedback' | 'feedbackAt'>;

const isFeedbackOf = ({ slug, feedbackAt }: WithFeedback, { task, at }: OwnerMessage) =>
  task?.slug === slug && at === feedbackAt;

/** Leaves out the tasks whose feedback is a message that is still on its way, or is among those `given`. */
export function withoutMessages<Each extends WithFeedback>(tasks: Each[], home: string, given: OwnerMessage[]): Each[] {
  if (tasks.length === 0) return [];
  const messages = [...readOpen(home).map(({ message }) => message), ...given];
  return tasks.filter((task) => task.feedback && !messages.some((message) => isFeedbackOf(task, message)));
}

/** The session's own tasks and, unless it is at work on one, those that no live session holds. */
export function feedbackFor(active: ActiveSession, tasks: Task[]): Task[] {
  if (tasks.length === 0) return [];
  const { session } = active.journal;
  const sessions = [session, ...otherSessions(active)];
  const heir = session.doing.length === 0 ? session : undefined;
  return tasks.filter((task) => (sessionOfTask(task, sessions) ?? heir) === session).slice(0, SHOWN);
}

const cut = (text: string, bytes: number) =>
  byteLength(text) <= bytes ? text : `${firstBytes(text, bytes)}… (todo_show has the rest)`;

/**
 * A reminder of feedback that is still to be dealt with, in the ledger at `root`. Each task gets an equal share of
 * `bytes`, so that none hides another.
 */
export function feedbackReminder(tasks: WithFeedback[], root: string, home: string, bytes: number): string {
  if (tasks.length === 0) return '';
  const delivered = withTexts(home, deliveredMarkers(home))
    .map(({ message }) => message)
    .filter(({ task }) => task?.sharedRoot === root || task?.root === root);
  const known = delivered.filter((message) => tasks.some((task) => isFeedbackOf(task, message)));
  const recorded = tasks.filter((task) => !known.some((message) => isFeedbackOf(task, message)));
  function worded(share: number): string {
    const earlier = known.map((message) => {
      const question = message.question && cut(message.question, share);
      return `(Earlier) ${wholeText({ ...message, handedAt: undefined, question, text: cut(message.text, share) })}`;
    });
    const shortened = recorded.map(({ slug, feedback }) => ({
      slug,
      feedback: feedback && { ...feedback, text: cut(feedback.text, share) },
    }));
    return [...earlier, recordedFeedbackText(shortened)].filter(Boolean).join('\n');
  }
  let share = Math.floor(bytes / tasks.length);
  while (byteLength(worded(share)) > bytes && share > 0) share = Math.floor(share * 0.8);
  return firstBytes(worded(share), bytes);
}
