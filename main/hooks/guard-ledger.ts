import { splitLines } from '../files/lines';
import { isInside } from '../files/paths';
import { parseFrontMatter, textOf } from '../ledger/format/front-matter';
import { parseTaskPath } from '../ledger/layout';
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

export function checkLedgerEdit(
  { input }: Hook,
  { path, patch }: FileEdit,
  root: string,
  file: string,
): string | undefined {
  const ledger = ledgerIn(root);
  if (!ledger || !isInside(ledger.folder, path)) return undefined;
  const name = file.replace('\\', '/').toLowerCase();
  if (!name.includes('/'))
    return `${ledger.shown(name)} is derived from the task files. Use todo_add, todo_status or todo_describe; todo_doctor with fix repairs it.`;

  const before = parseTaskPath(name) && ledger.text(name);
  if (before === undefined) return 'Add a task with todo_add, and close one by moving it to review with todo_status.';
  // A conflict can only be settled by hand.
  if (before.includes('<<<<<<<')) return undefined;
  const changesState =
    patch === undefined
      ? stateIn(textAfter(before, input.tool_input ?? {})) !== stateIn(before)
      : new RegExp(`^(\\*\\*\\* (Add|Delete|Move)|[-+]\\s*(${STATE_KEYS.join('|')})\\s*:)`, 'im').test(patch);
  return changesState
    ? 'Change a task’s state with todo_status, which keeps the index, the queue and the log in step.'
    : undefined;
}
