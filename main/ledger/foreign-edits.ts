// The original plugin rewrites task files without knowing all that is in them. This undoes what that does to a reading.
import { oneLine } from '../text/text';
import { pathOfItem } from './format/checklist';
import { stampOf } from './format/dates';
import { labelOf, type TaskHead } from './format/head';
import { startOfEvent } from './format/log-event';
import type { Task } from './format/task';

/** Gives the log's bytes. It is called only for a task that needs them. */
type ReadLog = () => Buffer;

function unescapedOnce(text: string): string | undefined {
  if (!text.includes('\\')) return undefined;
  try {
    return JSON.parse(`"${text}"`) as string;
  } catch {
    return undefined;
  }
}

/**
 * Each of that plugin's writes escapes the quotes and backslashes in the front matter once more. Only a copy elsewhere,
 * which it leaves as entered, can tell those from backslashes that were meant.
 */
function asEntered(value: string, hasCopy: (text: string) => boolean): string {
  if (!value.includes('\\')) return value;
  for (let text: string | undefined = value; text !== undefined; text = unescapedOnce(text)) {
    if (hasCopy(text)) return text;
  }
  return value;
}

export function restoreHead<T extends TaskHead>(head: T, lines: readonly string[], readLog: ReadLog): T {
  if (!head.title.includes('\\') && !head.description?.includes('\\')) return head;
  const isLogged = (text: string) => ['\n', '\r'].some((end) => readLog().includes(` — ${oneLine(text)}${end}`));
  const title = asEntered(head.title, (text) => lines.includes(`# ${oneLine(text)}`));
  const description = head.description && asEntered(head.description, isLogged);
  return { ...head, title, description, label: labelOf(title, description) };
}

/** That plugin moves a task to review without clearing `feedback_at`, so only its log shows the feedback dealt with. */
function wasResubmitted({ slug, feedbackAt = 0 }: Task, log: Buffer): boolean {
  const submitted = log.lastIndexOf(`] ${startOfEvent('moved', { slug, state: 'review' })}`);
  if (submitted <= log.lastIndexOf(`] ${startOfEvent('feedback', { slug })}`)) return false;
  // A merge can leave an older entry further down.
  const lineStart = log.lastIndexOf('\n', submitted) + 1;
  return log.toString('latin1', lineStart + '- '.length, submitted) >= stampOf(feedbackAt);
}

/** `task` has just been parsed, and may be changed. */
export function restoreTask<T extends Task>(task: T, lines: readonly string[], readLog: ReadLog): T {
  const isListed = (path: string) => lines.some((line) => pathOfItem(line.replace(/^[-*]\s+/, '')) === path);
  const restored = restoreHead(task, lines, readLog);
  restored.files = task.files.map((path) => asEntered(path, isListed));
  if (task.feedback && wasResubmitted(task, readLog())) {
    return { ...restored, feedback: undefined, feedbackAt: undefined };
  }
  return restored;
}
