import { Refusal } from '../text/refusal';
import { conflictLine } from './format/conflicts';
import type { TaskHead } from './format/head';
import { parseRows, type PlacedRow, type View } from './format/rows';
import { paths, type TaskFolder, taskPath } from './layout';
import type { Ledger } from './ledger';
import { isPortableSlug } from './slug';

/** Something wrong with a ledger's files. */
export interface Problem {
  kind: string;
  /** From the ledger folder. */
  file: string;
  /** 1-based. */
  line: number;
  slug?: string;
  /** Follows the file's name: "tasks.md:7 lists x twice". */
  message: string;
}

type Listed = Pick<TaskHead, 'slug' | 'state' | 'fault'>;

export interface ParsedView {
  rows: PlacedRow[];
  problems: Problem[];
  /** True when the rows cannot be compared with the task files. */
  isBroken: boolean;
}

function brokenView(view: View, kind: string, message: string): ParsedView {
  return { rows: [], problems: [{ kind, file: paths[view], line: 1, message }], isBroken: true };
}

/** What stops a file from being read, as a problem. Anything but a refusal is thrown on. */
export function unreadable(ledger: Ledger, file: string, error: unknown): Problem {
  if (!(error instanceof Refusal)) throw error;
  return { kind: 'unreadable', file, line: 1, message: ledger.faultOf(file, error) };
}

export function readView(ledger: Ledger, view: View): ParsedView {
  try {
    return parseView(view, ledger.lines(paths[view]));
  } catch (error) {
    return brokenView(view, 'unreadable', unreadable(ledger, paths[view], error).message);
  }
}

export function parseView(view: View, lines: readonly string[] | undefined): ParsedView {
  if (!lines) return brokenView(view, 'missing-view', 'is missing');
  if (lines.every((line) => line.trim() === '')) return brokenView(view, 'missing-view', 'is empty');
  const file = paths[view];
  const { rows, badLines } = parseRows(view, lines);
  const problems = badLines.map((line) => ({ kind: 'bad-row', file, line: line + 1, message: 'is not a valid row' }));
  const conflict = conflictLine(lines);
  if (conflict) problems.unshift({ kind: 'conflict', file, line: conflict, message: 'has git conflict markers' });
  return { rows, problems, isBroken: conflict !== undefined };
}

function compareView(
  view: View,
  { rows, problems, isBroken }: ParsedView,
  tasks: ReadonlyMap<string, Listed>,
): Problem[] {
  if (isBroken) return problems;
  const found = [...problems];
  const listed = new Set<string>();
  for (const { slug, state, line } of rows) {
    const report = (kind: string, message: string) =>
      found.push({ kind, file: paths[view], line: line + 1, slug, message });
    const task = tasks.get(slug);
    if (listed.has(slug)) report('repeated-row', `lists ${slug} twice`);
    else if (!task) report('no-file', `lists ${slug}, but tasks/${slug}.md does not exist`);
    else if (task.state && task.state !== state) {
      report('wrong-state', `says ${slug} is ${state}, but its file says ${task.state}`);
    }
    listed.add(slug);
  }
  for (const { slug, fault } of tasks.values()) {
    if (listed.has(slug) || fault || !isPortableSlug(slug)) continue;
    found.push({ kind: 'no-row', file: taskPath(slug), line: 1, slug, message: `is not listed in ${paths[view]}` });
  }
  return found;
}

export function misnamedFiles(ledger: Ledger, folder: TaskFolder): Problem[] {
  const message = 'is not read as a task; name it with letters, digits and hyphens, and end it in ".md"';
  const names = ledger.contents(folder).misnamed;
  return names.map((name) => ({ kind: 'bad-name', file: `${folder}/${name}`, line: 1, message }));
}

/** Where the index, the queue and the task files disagree. The task files are the truth. */
export function findDisagreements(
  views: Record<View, ParsedView>,
  tasks: ReadonlyMap<string, Listed>,
  isArchived: (slug: string) => boolean,
): Problem[] {
  const problems: Problem[] = [];
  for (const { slug, fault } of tasks.values()) {
    if (fault) problems.push({ ...fault, file: taskPath(slug), slug });
    if (isArchived(slug)) {
      const message = `is active, but ${taskPath(slug, 'archived')} exists too`;
      problems.push({ kind: 'active-and-archived', file: taskPath(slug), line: 1, slug, message });
    }
  }
  return problems.concat(compareView('index', views.index, tasks), compareView('queue', views.queue, tasks));
}
