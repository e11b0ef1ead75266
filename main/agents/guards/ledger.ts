import { splitLines } from '../../text/lines';
import { isInside } from '../../fs/paths';
import { parseFrontMatter, textOf } from '../../ledger/format/front-matter';
import { parseTaskPath, paths } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import type { FileEdit, Replacement } from '../events';
import type { ShellWrite } from './shell/programs';

const STATE_KEYS = ['status', 'signed_via', 'feedback_at'];
const STATE_LINE = new RegExp(`^\\s*(${STATE_KEYS.join('|')})\\s*:`, 'i');

function stateIn(text: string): string {
  const front = parseFrontMatter(splitLines(text));
  return STATE_KEYS.map((key) => textOf(front, key)).join();
}

function replaceIn(text: string, { oldText, newText, isEverywhere }: Replacement): string {
  // Given as a function, so that a `$` in the new text is not taken for a pattern.
  return isEverywhere ? text.replaceAll(oldText, () => newText) : text.replace(oldText, () => newText);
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
      return differs(splitLines(before).toSpliced(change.afterLine, 0, change.text).join('\n'));
    case 'patch':
      return change.changedLines.some((line) => STATE_LINE.test(line));
    case 'existence':
      return true;
  }
}

/** Why an edit of `file`, a path within the ledger of `root`, is refused, if it is. */
export function checkLedgerEdit(edit: FileEdit | ShellWrite, root: string, file: string): string | undefined {
  const ledger = ledgerIn(root);
  if (!ledger || !isInside(ledger.folder, edit.path)) return undefined;
  const name = file.replace('\\', '/');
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
