// What a review comes to, in a few lines: for the inbox, above a diff, and before Accept.
import type { Checklist } from '../ledger/format/task-body';
import type { Changes, Check, FileChange, Size } from '../review/types';
import { count } from '../text/format';
import { revealedLine } from '../text/hidden-characters';
import type { TaskRow } from '../workspace/model/types';
import { type Cell, paint, type Style, table } from './terminal';

const OUTCOME_STYLES: Record<Check['outcome'], Style> = { passed: 'green', failed: 'red', unknown: 'yellow' };
const EDITED_SINCE = 'edited since';

export const sizeText = ({ added, removed }: Size): string =>
  `${paint('green', `+${added}`)} ${paint('red', `-${removed}`)}`;

/** Another task's files, and those from before the task, are not what the owner is asked about. */
export const isFolded = ({ whose }: FileChange): boolean => whose === 'other' || whose === 'earlier';

export function rowFacts({ round, criteria }: TaskRow): string {
  const check = round?.check;
  const facts = [
    round && `${count(round.fileCount, 'file')} ${sizeText(round.size)}`,
    check && paint(OUTCOME_STYLES[check.outcome], `${check.name} ${check.outcome}`),
    check?.editedSince && paint('yellow', EDITED_SINCE),
    criteria.total > 0 &&
      paint(criteria.done < criteria.total ? 'yellow' : 'green', `${criteria.done}/${criteria.total} criteria`),
  ];
  return facts.filter(Boolean).join(' · ');
}

function checkRow({ command, outcome, editedSince }: Check): Cell[] {
  const remark = editedSince ? `  ${paint('yellow', `(${EDITED_SINCE})`)}` : '';
  return [[OUTCOME_STYLES[outcome], outcome], revealedLine(command) + remark];
}

export function summaryLines(changes: Changes): string[] {
  const { round, scope, reviewedRound, files, size, checks } = changes;
  const unknown = files.filter(({ whose }) => whose === 'unknown').length;
  const facts = [
    round > 0 ? `Round ${round}` : 'No round is kept',
    scope === 'since-review' && `since your review of round ${reviewedRound ?? 0}`,
    `${count(files.filter((file) => !isFolded(file)).length, 'file')} ${sizeText(size)}`,
    changes.isAttributed && unknown > 0 && paint('yellow', `${unknown} of unknown origin`),
  ];
  const warnings = [
    !changes.isAttributed && 'Unattributed: no hooks saw this work, so it may include the changes of others.',
    changes.hasMovedSinceSubmission && 'The files have changed since it was submitted.',
  ];
  return [
    facts.filter(Boolean).join(' · '),
    ...(changes.hasLanded ? [paint('green', 'Already landed: these changes are in the default branch.')] : []),
    ...warnings.flatMap((warning) => (warning ? paint('yellow', warning) : [])),
    ...(checks.length > 0 ? table(checks.map(checkRow), '  ') : [paint('dim', '  No checks were recorded.')]),
  ];
}

/** What makes Accept ask a second time. */
export function doubtLines(checks: Check[], criteria: Checklist): string[] {
  const failed = checks.filter(({ outcome }) => outcome === 'failed');
  return [
    ...failed.map(({ command }) => paint('red', `Failed: ${revealedLine(command)}`)),
    ...criteria.items.filter(({ done }) => !done).map(({ text }) => paint('yellow', `Not met: ${revealedLine(text)}`)),
  ];
}
