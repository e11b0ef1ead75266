import { lstatSync } from 'node:fs';
import { sep } from 'node:path';
import { findDisagreements, type ParsedView, type Problem, readView } from './disagreements';
import { compareRows, type Row, type View } from './format/rows';
import { paths } from './layout';
import type { Ledger } from './ledger';
import { isSlug } from './slug';

export interface Listing {
  rows: Row[];
  /** Where the index, the queue and the files present disagree. */
  problems: Problem[];
  /** Of the task files. */
  slugs: string[];
}

function agree({ index, queue }: Record<View, ParsedView>, slugs: string[]): boolean {
  if ([index, queue].some(({ rows, problems }) => problems.length > 0 || rows.length !== slugs.length)) return false;
  const states = new Map<string, string>();
  for (const { slug, state } of index.rows) states.set(slug, state);
  return (
    slugs.every((slug) => states.has(slug)) &&
    queue.rows.every(({ slug, state }) => states.get(slug) === state && states.delete(slug))
  );
}

/** The open tasks in index order. While the index and the queue list just the files present, no task file is opened. */
export function listTasks(ledger: Ledger): Listing {
  const views = { index: readView(ledger, 'index'), queue: readView(ledger, 'queue') };
  const slugs = ledger.fileNames('tasks').filter(isSlug);
  if (agree(views, slugs)) return { rows: views.index.rows, problems: [], slugs };

  const listed = new Map(views.index.rows.map((row) => [row.slug, row]));
  const tasks = ledger.tasks();
  const rows = tasks.map(({ slug, state, label }) =>
    state ? { slug, state, label } : (listed.get(slug) ?? { slug, state: 'todo' as const, label }),
  );
  const problems = findDisagreements(views, new Map(tasks.map((task) => [task.slug, task])), () => false);
  return { rows: rows.sort(compareRows), problems, slugs };
}

const modifiedAt = (path: string) => Math.floor(lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);

/** When the index, any task, the log and the checkpoint were last written, or zero. */
export function writeTimes(ledger: Ledger, slugs: string[]) {
  const folder = ledger.subfolder('tasks');
  let tasks = modifiedAt(folder);
  for (const slug of slugs) tasks = Math.max(tasks, modifiedAt(`${folder}${sep}${slug}.md`));
  const of = (path: string) => modifiedAt(ledger.resolve(path));
  return { index: of(paths.index), tasks, log: of(paths.log), checkpoint: of(paths.checkpoint) };
}

export function describeProblem(ledger: Pick<Ledger, 'name'>, { file, line, message }: Problem): string {
  return `${ledger.name}/${file}:${line} ${message}`;
}
