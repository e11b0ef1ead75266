import { join } from 'node:path';
import { splitLines } from '../../text/lines';
import { isInside, realPath } from '../../fs/paths';
import { parseFrontMatter, textOf } from '../../ledger/format/front-matter';
import { isLedgerPath, parseTaskPath, paths, taskPath } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import { Places } from '../../ledger/places';
import { sharedLedgerIn } from '../../ledger/shared';
import type { FileEdit } from '../events';
import { insertIn, replaceIn } from '../text-change';
import type { ShellWrite } from './shell/programs';

const STATE_KEYS = ['status', 'signed_via', 'feedback_at'];
const STATE_LINE = new RegExp(`^\\s*(${STATE_KEYS.join('|')})\\s*:`, 'i');

function stateIn(text: string): string {
  const front = parseFrontMatter(splitLines(text));
  return STATE_KEYS.map((key) => textOf(front, key)).join();
}

function changesState(before: string, edit: FileEdit | ShellWrite): boolean {
  const differs = (after: string | undefined) => after !== undefined && stateIn(after) !== stateIn(before);
  if (!('change' in edit)) return differs(edit.textAfter?.(before));
  const { change } = edit;
  switch (change.kind) {
    case 'overwrite':
      return differs(change.text);
    case 'replace':
      return differs(change.replacements.reduce(replaceIn, before));
    case 'insert':
      return differs(insertIn(before, change.afterLine, change.text));
    case 'patch':
      return change.changedLines.some((line) => STATE_LINE.test(line));
    case 'cell':
      return false;
    case 'create':
    case 'delete':
    case 'move':
      return true;
  }
}

/** Why an edit is refused that would change a copy of a file which nothing reads, if it is one. */
function checkCopyEdit(edit: FileEdit | ShellWrite, root: string, name: string): string | undefined {
  const here = realPath(root);
  const shared = sharedLedgerIn(here);
  if (!shared || !isInside(join(root, shared.name), edit.path)) return undefined;
  const task = parseTaskPath(name);
  const live = task ? new Places(shared).of(task.slug, here) : shared;
  if (live.root === here || !isLedgerPath(name) || realPath(live.folder) === realPath(join(here, shared.name))) {
    return undefined;
  }
  // A conflict can only be settled by hand, in the checkout that has it.
  if (ledgerIn(root)?.text(name)?.includes('<<<<<<<')) return undefined;
  const candidates = task ? [taskPath(task.slug), taskPath(task.slug, 'archived')] : [name];
  const file = candidates.find((path) => live.has(path));
  const lead = 'All checkouts of this repository share one ledger, and this copy is not read.';
  return file === undefined
    ? `${lead} The live ledger is ${live.folder}. Add a task with todo_add.`
    : `${lead} The live file is ${live.resolve(file)}. The todo_ tools change it from here.`;
}

/** Why an edit of `file`, a path within the ledger of `root`, is refused, if it is. */
export function checkLedgerEdit(edit: FileEdit | ShellWrite, root: string, file: string): string | undefined {
  const name = file.replace('\\', '/');
  const pointer = checkCopyEdit(edit, root, name);
  if (pointer !== undefined) return pointer;
  const ledger = ledgerIn(root);
  if (!ledger || !isInside(ledger.folder, edit.path)) return undefined;
  if (name === paths.index || name === paths.queue) {
    return `${ledger.shown(name)} is derived from the task files. Use todo_add, todo_status or todo_describe; todo_doctor with fix repairs it.`;
  }
  if (!parseTaskPath(name)) return undefined;

  const before = ledger.text(name);
  if (before === undefined) {
    // A shell command may add to a task that an earlier part of it creates with `ledgerbar add`.
    const createsTask = 'change' in edit || edit.isWhole;
    return createsTask ? 'Add a task with todo_add, and close one by moving it to review with todo_status.' : undefined;
  }
  // A conflict can only be settled by hand.
  if (before.includes('<<<<<<<')) return undefined;
  return changesState(before, edit)
    ? 'Change a task’s state with todo_status, which keeps the index, the queue and the log in step.'
    : undefined;
}
