import { type Message, message } from '../text/message';
import { conflictLine } from './format/conflicts';
import type { TaskHead } from './format/head';
import { parseRows, type PlacedRow, type View } from './format/rows';
import { paths, type TaskFolder, taskPath } from './layout';
import type { Ledger } from './ledger';
import { conflictAt, type Fault, faultAt, type Problem, unreadableFault } from './problem';
import { isPortableSlug } from './slug';

type Listed = Pick<TaskHead, 'slug' | 'state' | 'fault'>;

export interface ParsedView {
  rows: PlacedRow[];
  problems: Problem[];
  /** True when the rows cannot be compared with the task files. */
  isBroken: boolean;
}

function brokenView(view: View, fault: Fault): ParsedView {
  return { rows: [], problems: [{ ...fault, file: paths[view] }], isBroken: true };
}

export function readView(ledger: Ledger, view: View): ParsedView {
  try {
    return parseView(view, ledger.lines(paths[view]));
  } catch (error) {
    return brokenView(view, unreadableFault(error));
  }
}

export function parseView(view: View, lines: readonly string[] | undefined): ParsedView {
  if (!lines) return brokenView(view, faultAt(1, 'missing-view', message('problem.missing')));
  if (lines.every((line) => line.trim() === '')) {
    return brokenView(view, faultAt(1, 'missing-view', message('problem.empty')));
  }
  const file = paths[view];
  const { rows, badLines } = parseRows(view, lines);
  const problems = badLines.map((line) => ({ ...faultAt(line + 1, 'bad-row', message('problem.bad-row')), file }));
  const conflict = conflictLine(lines);
  if (conflict) problems.unshift({ ...conflictAt(conflict), file });
  return { rows, problems, isBroken: conflict !== undefined };
}

/** Where a view and the task files disagree. The task files are the truth. */
export function compareView(
  view: View,
  { rows, problems, isBroken }: ParsedView,
  tasks: ReadonlyMap<string, Listed>,
): Problem[] {
  if (isBroken) return problems;
  const found = [...problems];
  const listed = new Set<string>();
  const report = ({ slug, line }: PlacedRow, kind: string, reason: Message) =>
    found.push({ ...faultAt(line + 1, kind, reason), file: paths[view], slug });
  for (const row of rows) {
    const { slug, state } = row;
    const task = tasks.get(slug);
    if (listed.has(slug)) report(row, 'repeated-row', message('problem.repeated-row', { slug }));
    else if (!task) report(row, 'no-file', message('problem.no-file', { slug }));
    else if (task.state && task.state !== state) {
      report(row, 'wrong-state', message('problem.wrong-state', { slug, listed: state, actual: task.state }));
    }
    listed.add(slug);
  }
  for (const { slug, fault } of tasks.values()) {
    if (listed.has(slug) || fault || !isPortableSlug(slug)) continue;
    found.push({
      ...faultAt(1, 'no-row', message('problem.no-row', { view: paths[view] })),
      file: taskPath(slug),
      slug,
    });
  }
  return found;
}

export function misnamedFiles(ledger: Ledger, folder: TaskFolder): Problem[] {
  const names = ledger.contents(folder).misnamed;
  return names.map((name) => ({ ...faultAt(1, 'bad-name', message('problem.bad-name')), file: `${folder}/${name}` }));
}

/** The task files that have a fault, or an archive of the same name. */
export function taskFileProblems(tasks: ReadonlyMap<string, Listed>, isArchived: (slug: string) => boolean): Problem[] {
  const problems: Problem[] = [];
  for (const { slug, fault } of tasks.values()) {
    if (fault) problems.push({ ...fault, file: taskPath(slug), slug });
    if (isArchived(slug)) {
      const reason = message('problem.active-and-archived', { archive: taskPath(slug, 'archived') });
      problems.push({ ...faultAt(1, 'active-and-archived', reason), file: taskPath(slug), slug });
    }
  }
  return problems;
}
