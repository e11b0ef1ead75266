import { limits } from '../files/limits';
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
};

export type TaskFolder = 'tasks' | 'archived';

export function taskPath(slug: string, folder: TaskFolder = 'tasks'): string {
  assertSlug(slug);
  return `${folder}/${slug}.md`;
}

export function parseTaskPath(path: string): { folder: TaskFolder; slug: string } | undefined {
  const [, folder, slug = ''] = /^(tasks|archived)\/(.+)\.md$/.exec(path) ?? [];
  return isSlug(slug) ? { folder: folder as TaskFolder, slug } : undefined;
}

const fixedPaths = new Set(Object.values(paths));

export function isLedgerPath(path: string): boolean {
  return fixedPaths.has(path) || parseTaskPath(path) !== undefined;
}

export function sizeLimit(path: string): number {
  if (path === paths.log) return limits.logBytes;
  return path === paths.index || path === paths.queue ? limits.indexBytes : limits.taskBytes;
}
