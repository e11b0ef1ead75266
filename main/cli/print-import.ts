import { withPriority } from '../ledger/priority';
import type { ImportedTask, ImportReport, LeftOut, LostDependency } from '../operations/import/contract';
import { oneLine, shorten } from '../text/text';
import { type Cell, paint, stateStyles, table } from './terminal';

const TITLE_CHARACTERS = 70;
const PREDECESSORS_SHOWN = 3;

const LEFT_OUT: Record<LeftOut['why'], string> = {
  tracked: 'already tracked',
  finished: 'finished',
  dropped: 'dropped',
  empty: 'with no boxes',
};

const LOST: Record<LostDependency['why'], string> = {
  unknown: 'its source has no such item',
  untracked: 'that item is not being imported',
  cycle: 'that would make a cycle',
};

export const tasksText = (count: number): string => `${count} ${count === 1 ? 'task' : 'tasks'}`;

function taskRow({ slug, title, state, priority, criteria, dependsOn }: ImportedTask): Cell[] {
  const more = dependsOn.length > PREDECESSORS_SHOWN ? ` and ${dependsOn.length - PREDECESSORS_SHOWN} more` : '';
  const facts = [
    criteria > 0 && `${criteria} ${criteria === 1 ? 'criterion' : 'criteria'}`,
    dependsOn.length > 0 && `after ${dependsOn.slice(0, PREDECESSORS_SHOWN).join(', ')}${more}`,
  ];
  const label = withPriority({ label: shorten(title, TITLE_CHARACTERS), priority });
  return [[stateStyles[state], state], slug, label, ['dim', facts.filter(Boolean).join(' · ')]];
}

function leftOutLines(leftOut: LeftOut[]): string[] {
  const counts = Object.entries(LEFT_OUT).flatMap(([why, words]) => {
    const count = leftOut.filter((each) => each.why === why).length;
    return count > 0 ? `${count} ${words}` : [];
  });
  return counts.length > 0 ? [`Left out: ${counts.join(', ')}.`] : [];
}

export function previewLines({ added, leftOut, lostDependencies, faults, createsLedger, ledger }: ImportReport) {
  const warnings = [
    ...lostDependencies.map(({ slug, on, why }) => `${slug} does not wait for ${on}: ${LOST[why]}.`),
    ...faults.map(({ message }) => message),
  ];
  return [
    ...(added.length > 0 ? [paint('bold', `For ${createsLedger ? 'a new ledger in ' : ''}${ledger}:`)] : []),
    ...table(added.map(taskRow), '  '),
    ...leftOutLines(leftOut),
    ...warnings.map((warning) => paint('yellow', oneLine(warning))),
  ];
}

export function outcomeLine({ added, isApplied }: ImportReport): string {
  if (added.length === 0) return 'Nothing new to import.';
  const tasks = tasksText(added.length);
  return isApplied ? `Added ${tasks}.` : `Nothing was changed. Run it with --yes and no --dry-run to add ${tasks}.`;
}
