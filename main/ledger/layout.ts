import { limits } from '../fs/limits';
import { assertSlug, isSlug } from './slug';

export const LEDGER_FOLDERS = ['_todo', 'todo'] as const;

/** Holds the lock, the intent and staged files. It is inside the ledger because a sandboxed agent can write only there. */
export const WORK_FOLDER = '.ledgerbar';

/** Relative to the ledger folder, always with `/`. */
export const paths = {
  index: 'tasks.md',
  queue: 'todo.md',
  log: 'context/log.md',
  checkpoint: 'context/now.md',
  language: 'context/language',
  agentNotes: 'AGENTS.md',
  gitAttributes: '.gitattributes',
  prettierSettings: '.prettierrc',
  /** Git drops an empty folder, and the original plugin cannot complete a task without this one. */
  archiveKeeper: 'archived/.gitkeep',
};

export type TaskFolder = 'tasks' | 'archived';

/** People explain a folder in a README, and start the name of a template with an underscore. */
export const NOT_A_TASK = /^([._]|(README|Readme|ReadMe)\.md$)/;

export function taskPath(slug: string, folder: TaskFolder = 'tasks'): string {
  assertSlug(slug);
  return `${folder}/${slug}.md`;
}

/** Undefined for a name that cannot be a task's. */
export function slugOfFile(name: string): string | undefined {
  const slug = name.slice(0, -'.md'.length);
  return name.endsWith('.md') && isSlug(slug) && !NOT_A_TASK.test(name) ? slug : undefined;
}

export function parseTaskPath(path: string): { folder: TaskFolder; slug: string } | undefined {
  const [, folder, name = ''] = /^(tasks|archived)\/(.+)$/.exec(path) ?? [];
  const slug = slugOfFile(name);
  return slug === undefined ? undefined : { folder: folder as TaskFolder, slug };
}

const fixedPaths = new Set(Object.values(paths));

export function isLedgerPath(path: string): boolean {
  return fixedPaths.has(path) || parseTaskPath(path) !== undefined;
}

export function sizeLimit(path: string): number {
  if (path === paths.log) return limits.logBytes;
  return path === paths.index || path === paths.queue ? limits.indexBytes : limits.taskBytes;
}
