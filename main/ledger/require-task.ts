import { closest } from '../text/closest';
import { fingerprint } from '../fs/digest';
import { Refusal } from '../text/refusal';
import type { Task } from './format/task';
import { type TaskFolder, taskPath } from './layout';
import type { Ledger } from './ledger';

export function noSuchTask(ledger: Ledger, slug: string, folder: TaskFolder = 'tasks'): Refusal {
  if (folder === 'tasks' && ledger.has(taskPath(slug, 'archived'))) {
    return new Refusal('wrong-state', `${slug} is closed. The owner can reopen it.`);
  }
  const suggestion = closest(slug, ledger.slugs(folder));
  const kind = folder === 'tasks' ? 'task' : 'closed task';
  return new Refusal('not-found', `There is no ${kind} ${slug}.${suggestion ? ` Did you mean ${suggestion}?` : ''}`);
}

export function assertSound(ledger: Ledger, { slug, fault }: Task, folder: TaskFolder = 'tasks'): void {
  if (!fault) return;
  const place = `${ledger.shown(taskPath(slug, folder))}:${fault.line}`;
  const code = fault.kind === 'unreadable' ? 'unreadable' : 'inconsistent';
  throw new Refusal(code, `${place} ${fault.message}. The file was left as it is.`);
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
    throw new Refusal('changed', `${slug} has changed since it was shown. Look at it again first.`);
  }
  return task;
}
