import { fingerprint } from '../fs/digest';
import { splitLines } from '../text/lines';
import { parseBody } from './format/task-body';
import { taskPath } from './layout';
import type { Ledger } from './ledger';
import { noSuchTask } from './require-task';

/** One reading of a task's file, open or closed. `version` names exactly the text that the rest was read from. */
export function showTask(ledger: Ledger, slug: string) {
  const isOpen = ledger.has(taskPath(slug));
  const path = taskPath(slug, isOpen ? 'tasks' : 'archived');
  const content = ledger.text(path);
  if (content === undefined) throw noSuchTask(ledger, slug);
  const archive = isOpen ? undefined : ledger.archiveFrom(slug, content);
  const task = archive ?? ledger.taskFrom(slug, content);
  const body = parseBody(splitLines(content));
  return {
    root: ledger.root,
    slug,
    file: ledger.shown(path),
    version: fingerprint(content),
    task,
    archive,
    body: { ...body, files: [...new Set([...task.files, ...body.files])] },
    content,
  };
}
