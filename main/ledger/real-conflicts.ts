import { withoutLines } from '../text/lines';
import { type Message, message } from '../text/message';
import { conflictHunks, type Side } from './format/conflicts';
import { parseTaskPath, taskPath } from './layout';
import type { Ledger } from './ledger';
import type { Problem } from './problem';
import { mergedFile, mergedTwins, twinSides } from './task-conflicts';

const MOST_CONFLICTS = 20;
const MOST_LINES = 30;

interface ShownSide {
  label: Message;
  lines: string[];
  /** How many more lines it has. */
  omitted: number;
}

/** A place in a task where somebody has to choose between two sides. */
export interface Conflict {
  /** From the root. */
  file: string;
  line: number;
  sides: ShownSide[];
  /** How to settle it. */
  advice: Message;
}

function shownSide(label: Message, lines: string[]): ShownSide {
  return { label, lines: lines.slice(0, MOST_LINES), omitted: Math.max(0, lines.length - MOST_LINES) };
}

function markedConflicts(ledger: Ledger, path: string): Conflict[] {
  const lines = ledger.lines(path) ?? [];
  const textOf = (side: Side) => side.lines.map((line) => lines[line] ?? '');
  // "Yours" and "theirs" would be the wrong way round in a rebase and after a stash.
  return conflictHunks(lines).map(({ line, ours, theirs }) => ({
    file: ledger.shown(path),
    line,
    sides: [
      shownSide(message('conflict.checked-out', { name: ours.name }), textOf(ours)),
      shownSide(message('conflict.incoming', { name: theirs.name }), textOf(theirs)),
    ],
    advice: message('conflict.choose-lines'),
  }));
}

function twinConflicts(ledger: Ledger, slug: string): Conflict[] {
  const twins = twinSides(ledger, slug);
  if (!twins) return [];
  const file = ledger.shown(taskPath(slug));
  const onlyOpen = withoutLines(twins.theirs, twins.ours);
  const sides = [
    shownSide(
      message('conflict.closed', { file: ledger.shown(taskPath(slug, 'archived')) }),
      withoutLines(twins.ours, twins.theirs),
    ),
    shownSide(message('conflict.open', { file }), onlyOpen),
  ];
  const line = twins.theirs.findIndex((text) => onlyOpen.includes(text));
  return [{ file, line: Math.max(0, line) + 1, sides, advice: message('conflict.choose-file') }];
}

/** Both sides of those problems that a merge left and a repair cannot settle. */
export function realConflicts(ledger: Ledger, problems: Problem[]): Conflict[] {
  const conflicts = problems.flatMap(({ kind, file }) => {
    const task = parseTaskPath(file);
    if (!task) return [];
    if (kind === 'conflict' && !mergedFile(ledger, task.slug, task.folder)) return markedConflicts(ledger, file);
    return kind === 'active-and-archived' && !mergedTwins(ledger, task.slug) ? twinConflicts(ledger, task.slug) : [];
  });
  return conflicts.slice(0, MOST_CONFLICTS);
}
