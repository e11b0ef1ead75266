import { lstatSync } from 'node:fs';
import { sep } from 'node:path';
import { compareView, misnamedFiles, readView, taskFileProblems } from './disagreements';
import { listedAs, type TaskHead } from './format/head';
import { compareRows, type Row, VIEWS } from './format/rows';
import { paths } from './layout';
import type { Ledger } from './ledger';
import { placesOf } from './places';
import { byPriority, type Priority } from './priority';
import type { Problem } from './problem';
import { STATES } from './states';

export interface ListedRow extends Row {
  priority: Priority;
}

export interface Listing {
  rows: ListedRow[];
  heads: Map<string, TaskHead>;
  /** Task files that cannot be read, and where the index and the queue disagree with the rest. */
  problems: Problem[];
}

/** The open tasks in index order, as their own files give them. */
export function listTasks(ledger: Ledger): Listing {
  const views = { index: readView(ledger, 'index'), queue: readView(ledger, 'queue') };
  const { shared, unmerged } = placesOf(ledger);
  const heads = shared.heads();
  const hasFaults = [...heads.values()].some((head) => head.fault);
  const indexRows = new Map(hasFaults ? views.index.rows.map((row) => [row.slug, row]) : []);
  const living = [
    ...[...heads.values()].filter(({ slug }) => !unmerged.has(slug)),
    ...[...unmerged].flatMap(([slug, places]) => places.flatMap((place) => place.head(slug) ?? [])),
  ];
  const rows = living.map((head) => listedAs(head, indexRows.get(head.slug)));
  const problems = [
    ...taskFileProblems(heads, () => false),
    ...VIEWS.flatMap((view) => compareView(view, views[view], heads)),
    ...misnamedFiles(shared, 'tasks'),
  ];
  return { rows: rows.sort(compareRows), heads, problems };
}

/** Rows in index order, rearranged so that each state starts with its most urgent. */
export function urgentFirst(rows: ListedRow[]): ListedRow[] {
  return STATES.flatMap((state) => rows.filter((row) => row.state === state).sort(byPriority));
}

const modifiedAt = (path: string) => Math.floor(lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);

/** When the index, any of some tasks, the log and the checkpoint were last written, or zero. */
export function writeTimes(ledger: Ledger, rows: Row[]) {
  const folder = ledger.subfolder('tasks');
  let tasks = modifiedAt(folder);
  for (const { slug } of rows) tasks = Math.max(tasks, modifiedAt(`${folder}${sep}${slug}.md`));
  for (const place of placesOf(ledger).ledgers.slice(1)) tasks = Math.max(tasks, modifiedAt(place.subfolder('tasks')));
  const of = (path: string) => modifiedAt(ledger.resolve(path));
  return { index: of(paths.index), tasks, log: of(paths.log), checkpoint: of(paths.checkpoint) };
}
