import { splitLines } from '../text/lines';
import { isInside } from '../fs/paths';
import { parseFrontMatter, textOf } from '../ledger/format/front-matter';
import { parseTaskPath, paths } from '../ledger/layout';
import { ledgerIn } from '../ledger/locate';
import { type Hook, textIn } from './hook';
import type { FileEdit } from './tool-call';

const STATE_KEYS = ['status', 'signed_via', 'feedback_at'];

function stateIn(text: string): string {
  const front = parseFrontMatter(splitLines(text));
  return STATE_KEYS.map((key) => textOf(front, key)).join();
}

/** The file as a write or an edit tool would leave it. */
function textAfter(before: string, args: Record<string, unknown>): string {
  const whole = args.content ?? args.file_text;
  if (typeof whole === 'string') return whole;
  if (args.command === 'insert')
    return splitLines(before).toSpliced(Number(args.insert_line), 0, textIn(args.new_str)).join('\n');
  return (Array.isArray(args.edits) ? (args.edits as (typeof args)[]) : [args]).reduce(
    (text, edit) =>
      text[edit.replace_all ? 'replaceAll' : 'replace'](textIn(edit.old_string ?? edit.old_str), () =>
        textIn(edit.new_string ?? edit.new_str),
      ),
    before,
  );
}

function changesState(before: string, { patch, write }: FileEdit, args: Record<string, unknown>): boolean {
  if (patch !== undefined) {
    return new RegExp(`^(\\*\\*\\* (Add|Delete|Move)|[-+]\\s*(${STATE_KEYS.join('|')})\\s*:)`, 'im').test(patch);
  }
  const after = write ? write.textAfter?.(before) : textAfter(before, args);
  return after !== undefined && stateIn(after) !== stateIn(before);
}

export function checkLedgerEdit({ input }: Hook, edit: FileEdit, root: string, file: string): string | undefined {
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
    const createsTask = edit.write?.isWhole !== false;
    return createsTask ? 'Add a task with todo_add, and close one by moving it to review with todo_status.' : undefined;
  }
  // A conflict can only be settled by hand.
  if (before.includes('<<<<<<<')) return undefined;
  return changesState(before, edit, input.tool_input ?? {})
    ? 'Change a task’s state with todo_status, which keeps the index, the queue and the log in step.'
    : undefined;
}
