import type { startTask } from '../../ledger/changes/work';
import { entryLine } from '../../ledger/format/task';
import type { Checklist } from '../../ledger/format/task-body';
import { feedbackText } from '../../ledger/snapshot';
import { naming, STILL_OPEN } from '../change-ledger';

type Started = ReturnType<typeof startTask>;

function listText({ items, prose }: Checklist, isNumbered: boolean): string {
  const lines = items.map(({ text, done, depth }, index) => {
    return `${'  '.repeat(depth)}${isNumbered ? `${index + 1}.` : '-'} [${done ? 'x' : ' '}] ${text}`;
  });
  return [prose, ...lines].filter(Boolean).join('\n');
}

function headline({ slug, isNew, branch, previous, takenFrom, openPredecessors, unused }: Started): string {
  return [
    `${isNew ? 'Added and started' : 'Started'} ${slug}${branch ? ` on ${branch}` : ''}.`,
    previous === 'review' || previous === 'blocked' ? ` Its state was ${previous}.` : '',
    takenFrom ? ` Taken over from session ${takenFrom.session}.` : '',
    naming(openPredecessors, STILL_OPEN),
    naming(unused, 'Not used, since the task has its own'),
  ].join('');
}

/** All that an agent needs in order to work on the task that it has just started. The owner's words come first. */
export function briefText(started: Started): string {
  const { title, intro, goal, criteria, subtasks, blocker, files, lastProgress } = started.brief;
  const parts: [heading: string, text: string][] = [
    ['Title', title],
    ['Notes', intro],
    ['Goal', goal],
    ['Acceptance criteria', listText(criteria, true)],
    ['Subtasks', listText(subtasks, false)],
    ['Blocker', blocker],
    ['Files', files.join('\n')],
    ['Last progress', lastProgress ? entryLine(lastProgress) : ''],
  ];
  const sections = parts.map(([heading, text]) => text && `${heading}:\n${text.replace(/^(?=.)/gm, '  ')}`);
  return [headline(started), feedbackText([started]), ...sections].filter(Boolean).join('\n');
}
