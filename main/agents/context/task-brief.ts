import type { CheckpointText } from '../../ledger/format/checkpoint';
import { checklistText } from '../../ledger/format/checklist-text';
import type { TaskHead } from '../../ledger/format/head';
import { sourceText } from '../../ledger/format/source-key';
import { entryLine, type Task } from '../../ledger/format/task';
import { parseBody } from '../../ledger/format/task-body';
import { taskPath } from '../../ledger/layout';
import type { Ledger } from '../../ledger/ledger';
import { withPriority } from '../../ledger/priority';
import { indented } from '../../ledger/snapshot';
import { byteLength, firstBytes, shorten } from '../../text/text';

/** A task's line, and the parts under it by their names. */
export interface Brief {
  heading: string;
  parts: Record<string, string | undefined>;
}

export const taskHeading = (task: TaskHead): string =>
  `- [${task.state ?? ''}] ${task.slug} — ${shorten(withPriority(task), 160)}`;

/** What an agent needs to carry on with a task. */
export function briefOf(ledger: Ledger, task: Task, checkpoint: CheckpointText | undefined): Brief {
  const { goal, criteria, subtasks } = parseBody(ledger.lines(taskPath(task.slug)) ?? []);
  const { lastProgress } = task;
  return {
    heading: taskHeading(task),
    parts: {
      'Came from': sourceText(task.source),
      Goal: goal,
      Criteria: checklistText(criteria, true),
      'Open subtasks': checklistText({ ...subtasks, items: subtasks.items.filter(({ done }) => !done) }, false),
      // The owner's feedback is given in a part of its own.
      Progress: lastProgress && !lastProgress.feedback ? entryLine(lastProgress) : undefined,
      Blocker: task.state === 'blocked' ? task.lastBlocker : undefined,
      ...checkpointParts(checkpoint),
    },
  };
}

export function checkpointParts(checkpoint: CheckpointText | undefined): Brief['parts'] {
  return { Checkpoint: checkpoint?.summary, 'Next step': checkpoint?.next, 'Key files': checkpoint?.files };
}

/** Each part is cut to `partBytes`, so that a long one hides no other. */
export function briefLines({ heading, parts }: Brief, partBytes: number): string[] {
  const lines = Object.entries(parts).flatMap(([name, whole]) => {
    if (!whole) return [];
    const text = byteLength(whole) > partBytes ? `${firstBytes(whole, partBytes)}… (cut short)` : whole;
    return text.includes('\n') ? [`${name}:`, ...indented(text)] : [`${name}: ${text}`];
  });
  return [heading, ...lines.map((line) => `  ${line}`.trimEnd())];
}
