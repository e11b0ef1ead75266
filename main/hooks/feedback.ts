import { byteLength, firstBytes } from '../text/text';
import type { Task } from '../ledger/format/task';
import { feedbackText } from '../ledger/snapshot';
import { liveSessions } from '../agents/sessions/all';
import type { Hook } from './hook';

/** Feedback goes to the session that last took its task up, for as long as that lives. */
export function feedbackFor({ journal: { session }, context }: Hook, tasks: Task[]): Task[] {
  if (tasks.length === 0) return [];
  const others = liveSessions(context.home, context.now()).filter(
    ({ id, root }) => id !== session.id && root === session.root,
  );
  return tasks.filter(({ slug }) => !others.some(({ started }) => (started[slug] ?? 0) > (session.started[slug] ?? 0)));
}

/** Each task gets an equal share of `bytes`, so that a long comment hides no other. */
export function deliver({ journal }: Hook, tasks: Task[], bytes: number): string {
  const shown = tasks.slice(0, 10);
  let text = feedbackText(shown);
  for (
    let share = Math.floor(bytes / shown.length);
    byteLength(text) > bytes && share > 0;
    share = Math.floor(share * 0.8)
  ) {
    const cut = (words: string) =>
      byteLength(words) > share ? `${firstBytes(words, share)}… (todo_show has the rest)` : words;
    text = feedbackText(
      shown.map((task) => ({
        ...task,
        feedback: task.feedback && { ...task.feedback, text: cut(task.feedback.text) },
      })),
    );
  }
  const values = Object.fromEntries(shown.map(({ slug, feedbackAt = 0 }) => [slug, feedbackAt]));
  if (shown.some(({ slug }) => journal.session.delivered[slug] !== values[slug]))
    journal.record({ kind: 'add', to: 'delivered', values });
  return text;
}
