import { type Message, message } from '../../text/message';
import { refusal } from '../../text/refusal';
import { oneLine } from '../../text/text';
import { dependentsOf } from '../dependencies';
import type { Draft } from '../draft';
import { parseFrontMatter, setKeys, textOf } from '../format/front-matter';
import { parseBody } from '../format/task-body';
import { taskPath } from '../layout';
import { noSuchTask, requireTask } from '../require-task';
import type { Channel } from '../states';
import { loggedStates } from './logged-states';

/** A title or a note does not say who wrote it, so the task records that the owner wrote in it. */
export function recordAuthor(draft: Draft, slug: string, via: Channel): void {
  if (via !== 'agent') setKeys(draft.edit(taskPath(slug)), { owner_wrote_at: draft.instant });
}

/** Why a task is not an agent's to remove, as words that follow its slug. */
function whyProtected(draft: Draft, slug: string): Message | undefined {
  const lines = draft.lines(taskPath(slug));
  if (lines) {
    const task = requireTask(draft, { slug });
    const front = parseFrontMatter(lines);
    const hasFeedback = parseBody(lines).progress.some((entry) => entry.feedback);
    if (task.state === 'review') return message('task.is-in-review');
    if (task.reopenedAt !== undefined) return message('task.was-reopened');
    if (hasFeedback || textOf(front, 'owner_wrote_at')) return message('task.has-owners-words');
    if (textOf(front, 'left_review_at')) return message('task.was-in-review');
  } else if (draft.has(taskPath(slug, 'archived'))) {
    return message('task.is-closed');
  }
  // The original plugin and 0.1.0 leave a review on record only in the log.
  return loggedStates(draft, slug).includes('review') ? message('task.was-in-review') : undefined;
}

/** Deletes a task, and keeps its text in the log. Of a slug that is both active and archived, only the active file goes. */
export function removeTask(draft: Draft, { slug, reason }: { slug: string; reason: string }, via: Channel) {
  const path = taskPath(slug, draft.has(taskPath(slug)) ? 'tasks' : 'archived');
  // A task whose file is lost has only the label in its row.
  const text = draft.lines(path)?.join('\n') ?? draft.rows('index').find((row) => row.slug === slug)?.label;
  if (text === undefined) throw noSuchTask(draft, slug);
  const protection = via === 'agent' ? whyProtected(draft, slug) : undefined;
  if (protection) throw refusal('task.protected', { slug, why: protection });

  draft.put(path, undefined);
  draft.record({ kind: 'removed', slug, text: oneLine(reason), replaced: { task: text } });
  return { slug, dependents: dependentsOf(draft, slug).map((task) => task.slug) };
}
