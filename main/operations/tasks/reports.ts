// Adding and editing as every front end does them: the change, who made it, and the sentence that tells of it.
import { addTask, type NewTask } from '../../ledger/changes/add';
import type { Worker } from '../../ledger/changes/claim';
import { editTask, type TaskEdit } from '../../ledger/changes/edit';
import { recordAuthor } from '../../ledger/changes/remove';
import type { Draft } from '../../ledger/draft';
import type { Channel } from '../../ledger/states';
import { naming, STILL_OPEN } from '../change-ledger';

export function addAndReport(draft: Draft, task: NewTask, worker: Worker, via: Channel) {
  const added = addTask(draft, task, worker);
  recordAuthor(draft, task.slug, via);
  const waiting = naming(added.openPredecessors, STILL_OPEN);
  return { ...added, message: `Added ${added.slug} as ${added.state}.${waiting}` };
}

export function editAndReport(draft: Draft, edit: TaskEdit, via: Channel) {
  const edited = editTask(draft, edit);
  recordAuthor(draft, edit.slug, via);
  const parts = edited.changed.join(', ');
  return { ...edited, message: `Edited ${parts} of ${edit.slug}, which is ${edited.state ?? ''}.` };
}
