import { closest } from '../text/closest';
import { fingerprint } from '../fs/digest';
import { refusal, Refusal } from '../text/refusal';
import type { Task } from './format/task';
import { type TaskFolder, taskPath } from './layout';
import type { Ledger } from './ledger';
import { locateProblem } from './problem';

export function noSuchTask(ledger: Ledger, slug: string, folder: TaskFolder = 'tasks'): Refusal {
  if (folder === 'tasks' && ledger.has(taskPath(slug, 'archived'))) {
    return refusal('task.closed', { slug });
  }
  const suggestion = closest(slug, ledger.slugs(folder));
  return refusal('task.not-found', { slug, isClosed: folder === 'archived', suggestion });
}

export function assertSound(ledger: Ledger, { slug, fault }: Task, folder: TaskFolder = 'tasks'): void {
  if (!fault) return;
  const problem = locateProblem(ledger.name, { ...fault, file: taskPath(slug, folder) });
  throw refusal(fault.kind === 'unreadable' ? 'task.unreadable' : 'task.faulty', { problem });
}

/** Names the version of a task that somebody was shown. */
export function versionOf(ledger: Ledger, slug: string, folder: TaskFolder = 'tasks'): string {
  return fingerprint(ledger.text(taskPath(slug, folder)) ?? '');
}

export interface TaskReference {
  slug: string;
  /** Refuse unless the file is still this version. */
  version?: string;
}

/** An active task that is safe to write. */
export function requireTask(ledger: Ledger, { slug, version }: TaskReference, mayLackState = false): Task {
  const task = ledger.task(slug);
  if (!task) throw noSuchTask(ledger, slug);
  if (!(mayLackState && task.fault?.kind === 'unknown-state')) assertSound(ledger, task);
  if (version !== undefined && version !== versionOf(ledger, slug)) {
    throw refusal('task.changed', { slug });
  }
  return task;
}
