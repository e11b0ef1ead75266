import type { Taken } from '../../agents/messages/take';
import type { startTask } from '../../ledger/changes/work';
import { checklistText } from '../../ledger/format/checklist-text';
import { sourceText } from '../../ledger/format/source-key';
import { entryLine } from '../../ledger/format/task';
import { naming, STILL_OPEN } from '../change-ledger';

type Started = ReturnType<typeof startTask>;

function headline(started: Started): string {
  const { slug, isNew, branch, previous, previousBranch, takenFrom, openPredecessors, unused } = started;
  return [
    `${isNew ? 'Added and started' : 'Started'} ${slug}${branch ? ` on ${branch}` : ''}.`,
    previous === 'review' || previous === 'blocked' ? ` Its state was ${previous}.` : '',
    takenFrom ? ` Taken over from session ${takenFrom.session}.` : '',
    previousBranch && previousBranch !== branch ? ` It was last worked on in ${previousBranch}.` : '',
    naming(openPredecessors, STILL_OPEN),
    naming(unused, 'Not used, since the task has its own'),
  ].join('');
}

/** All that an agent needs in order to work on the task that it has just started. The owner's words come first. */
export function briefText(started: Started, taken: Taken, feedback: string): string {
  const { title, source, intro, goal, criteria, subtasks, blocker, files, lastProgress, next } = started.brief;
  const isProgressGiven = taken.messages.some(({ text }) => text === lastProgress?.text);
  const parts: [heading: string, text: string][] = [
    ['Title', title],
    ['Came from', sourceText(source)],
    ['Notes', intro],
    ['Goal', goal],
    ['Acceptance criteria', checklistText(criteria, true)],
    ['Subtasks', checklistText(subtasks, false)],
    ['Blocker', blocker],
    [
      'Unanswered question, which has now left the owner’s Inbox (ask again if it stands)',
      started.withdrawnQuestion ?? '',
    ],
    ['Files', files.join('\n')],
    ['Last progress', lastProgress && !isProgressGiven ? entryLine(lastProgress) : ''],
    ['Next step', next],
  ];
  const sections = parts.map(([heading, text]) => text && `${heading}:\n${text.replace(/^(?=.)/gm, '  ')}`);
  return [headline(started), taken.text, feedback, ...sections].filter(Boolean).join('\n');
}
