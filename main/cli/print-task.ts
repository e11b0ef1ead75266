import { claimText } from '../agents/claim-text';
import type { Repair } from '../ledger/changes/repair';
import { sourceText } from '../ledger/format/source-key';
import type { Checklist } from '../ledger/format/task-body';
import type { Channel } from '../ledger/states';
import type { OutputOf } from '../operations/define';
import type { readingOperations } from '../operations/reading/contract';
import { paint, stateStyles } from './terminal';

const LINES_PER_REPAIR = 20;

const checklistText = ({ items, prose }: Checklist) =>
  [prose, ...items.map(({ text, done, depth }) => `${'  '.repeat(depth)}[${done ? 'x' : ' '}] ${text}`)]
    .filter(Boolean)
    .join('\n');

const speaker = (via: Channel) => (via === 'agent' ? 'Relayed by an agent:' : `Owner (${via}):`);

export function taskLines({
  slug,
  file,
  task,
  archive,
  body,
  holder,
}: OutputOf<typeof readingOperations.show>): string[] {
  const delivery = archive?.delivery;
  const progress = body.progress.map(({ day, text, feedback, isSubmission }) =>
    [day && paint('dim', day), feedback && paint('yellow', speaker(feedback.via)), isSubmission && 'Submitted:', text]
      .filter(Boolean)
      .join(' '),
  );
  const sections = [
    ['Problem', task.fault ? `${file}:${task.fault.line} ${task.fault.message}` : ''],
    ['Came from', sourceText(task.source)],
    ['Notes', body.intro],
    ['Goal', body.goal],
    ['Acceptance criteria', checklistText(body.criteria)],
    ['Subtasks', checklistText(body.subtasks)],
    ['Progress', progress.join('\n')],
    ['Blocker', body.blocker],
    ['Depends on', task.dependsOn.join(', ')],
    ['Files', body.files.join('\n')],
    ...body.others.map(({ heading, text }) => [heading, text]),
    ['Outcome', delivery?.outcome],
    ['Deliverables', delivery?.deliverables.join('\n')],
    ['Checks', delivery?.checks?.join('\n')],
    ['Evidence', delivery?.evidence],
    [`Sign-off (${archive?.signedVia ?? 'unverified'})`, delivery?.signoff],
    ['Left over', delivery?.leftOver],
  ];
  const state = task.state ? paint(stateStyles[task.state], task.state) : archive ? 'closed' : 'unknown state';
  const priority = task.priority !== 'normal' && `${task.priority} priority`;
  return [
    paint('bold', task.title),
    ...(task.description ? [task.description] : []),
    [state, priority, slug, claimText({ branch: task.branch, holder }), task.updated, paint('dim', file)]
      .filter(Boolean)
      .join(' · '),
    ...sections.flatMap(([heading = '', text]) =>
      text ? ['', paint('bold', heading), text.replace(/^(?=.)/gm, '  ')] : [],
    ),
  ];
}

export function repairLines(repairs: Omit<Repair, 'reason'>[], most = LINES_PER_REPAIR): string[] {
  return repairs.flatMap(({ file, description, removed, added }) => {
    const lines = [
      ...removed.map((line) => paint('red', `- ${line}`)),
      ...added.map((line) => paint('green', `+ ${line}`)),
    ];
    const more = lines.length > most ? [`and ${lines.length - most} more lines`] : [];
    return [`${file}: ${description}`, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)];
  });
}
