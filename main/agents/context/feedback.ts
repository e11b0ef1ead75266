import { byteLength, firstBytes } from '../../text/text';
import type { Task } from '../../ledger/format/task';
import { feedbackText } from '../../ledger/snapshot';
import type { ActiveSession } from '../active-session';
import { otherSessions, sessionOfTask } from './own-tasks';

/** Feedback goes to the session that holds its task, for as long as that lives. */
export function feedbackFor(active: ActiveSession, tasks: Task[]): Task[] {
  if (tasks.length === 0) return [];
  const { session } = active.journal;
  const sessions = [session, ...otherSessions(active)];
  return tasks.filter((task) => (sessionOfTask(task, sessions) ?? session) === session);
}

function withFeedbackCut(task: Task, bytes: number): Task {
  const { feedback } = task;
  if (!feedback || byteLength(feedback.text) <= bytes) return task;
  return { ...task, feedback: { ...feedback, text: `${firstBytes(feedback.text, bytes)}… (todo_show has the rest)` } };
}

/** Words the feedback and records it as delivered. Each task gets an equal share of `bytes`, so none hides another. */
export function deliver({ journal }: ActiveSession, tasks: Task[], bytes: number): string {
  const shown = tasks.slice(0, 10);
  let text = feedbackText(shown);
  let share = Math.floor(bytes / shown.length);
  while (byteLength(text) > bytes && share > 0) {
    text = feedbackText(shown.map((task) => withFeedbackCut(task, share)));
    share = Math.floor(share * 0.8);
  }
  const values = Object.fromEntries(shown.map(({ slug, feedbackAt = 0 }) => [slug, feedbackAt]));
  if (shown.some(({ slug }) => journal.session.delivered[slug] !== values[slug])) {
    journal.record({ kind: 'add', to: 'delivered', values });
  }
  return text;
}
