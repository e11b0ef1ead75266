import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from '../fs/read';
import { unlessRefused } from '../text/refusal';
import { parseFrontMatter, textOf } from './format/front-matter';
import { paths, taskPath, WORK_FOLDER } from './layout';
import type { Ledger } from './ledger';
import { STATES } from './states';
import { hasOwnIntent } from './unfinished';

/** How a view starts, whether Ledgerbar or the original plugin wrote it: its title, then a quoted notice. */
const VIEW_START = /^\uFEFF?# (Task index|Queue|任务索引|队列)\s+>/;
const LOG_START = /^\uFEFF?# Context log\s/;
/** A folder with no ledger is looked at by every command run below it, so only so many files are opened. */
const TASK_FILES_TRIED = 20;

/** What an empty folder gathers, and what an `init` by version 0.1.0 left if it was cut short. */
const HARMLESS = new Set([WORK_FOLDER, paths.language, '.DS_Store', '.gitkeep', '.keep', 'Thumbs.db']);
const SUBFOLDERS = new Set(['tasks', 'archived', 'context']);

/** The usual case, told without opening a file. */
export function hasLedgerNames({ folder }: Ledger): boolean {
  const has = (path: string) => existsSync(join(folder, path));
  return has(paths.log) && [paths.index, paths.queue, paths.checkpoint, 'tasks'].some(has);
}

function hasTaskFile(ledger: Ledger, folder: 'tasks' | 'archived'): boolean {
  const statuses: readonly string[] = folder === 'tasks' ? STATES : ['archived'];
  return ledger
    .slugs(folder)
    .slice(0, TASK_FILES_TRIED)
    .some((slug) => {
      const front = parseFrontMatter(unlessRefused(() => ledger.lines(taskPath(slug, folder))) ?? []);
      // Other tools keep notes with a status in `todo/tasks` too.
      const isOurs = ledger.name === '_todo' || textOf(front, 'slug') === slug;
      return isOurs && statuses.includes(textOf(front, 'status') ?? '');
    });
}

/** Many people keep a `todo/tasks.md` or a `_todo/todo.md` of their own, so those names alone prove nothing. */
export function holdsLedger(ledger: Ledger): boolean {
  if (!existsSync(ledger.folder)) return false;
  if (hasLedgerNames(ledger)) return true;
  const signs = [
    () => ledger.rows('index').length > 0,
    () => VIEW_START.test(ledger.text(paths.index) ?? ''),
    () => VIEW_START.test(ledger.text(paths.queue) ?? ''),
    () => LOG_START.test(ledger.text(paths.log) ?? ''),
    () => hasTaskFile(ledger, 'tasks'),
    () => hasTaskFile(ledger, 'archived'),
    // An `init` that is half-way.
    () => hasOwnIntent(ledger),
    () => ledger.name === '_todo' && ledger.has(paths.index) && foreignEntry(ledger) === undefined,
  ];
  return signs.some((sign) => unlessRefused(sign));
}

/** Something of somebody else's in a folder that is not a ledger, as a path from that folder. */
export function foreignEntry({ folder }: Ledger): string | undefined {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) return '';
  const entries = namesIn(folder).flatMap((name) =>
    SUBFOLDERS.has(name) && lstatSync(join(folder, name)).isDirectory()
      ? namesIn(join(folder, name)).map((each) => `${name}/${each}`)
      : name,
  );
  const isEmptyView = (path: string) =>
    (path === paths.index || path === paths.queue) && lstatSync(join(folder, path)).size === 0;
  return entries.find((path) => !HARMLESS.has(path) && !isEmptyView(path));
}
