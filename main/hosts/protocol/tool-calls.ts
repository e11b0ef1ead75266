// Shell and edit tools. Models are trained on a few shapes of these, so hosts borrow them from each other.
import type { ShellCommand, TextChange, ToolCall } from '../../agents/events';
import { type Fields, fieldsIn, textIn } from './fields';
import { editsInPatch } from './patch';

const OUR_TOOL = /^(?:mcp__[\w-]*ledger[\w-]*__|(?:mcp_)?ledgerbar[_-])?(todo_\w+|park_item)$/;
const FILE_TOOLS = /^(write|edit|multiedit|notebookedit|str_replace_editor)$/i;
const BASH_TOOLS = /^(bash|shell)$/i;
const OTHER_SHELL_TOOLS = /^(pwsh|powershell|run_code)$/i;

/** A tool call as a host reports it. */
export interface ReportedCall {
  name: string;
  id: string | undefined;
  input: Fields;
  response: unknown;
}

function changeIn(input: Fields): TextChange {
  const whole = input.content ?? input.file_text;
  if (typeof whole === 'string') return { kind: 'overwrite', text: whole };
  if (input.notebook_path !== undefined) {
    return { kind: 'cell', source: input.edit_mode === 'delete' ? undefined : textIn(input.new_source) };
  }
  if (input.command === 'insert') {
    return { kind: 'insert', afterLine: Number(input.insert_line), text: textIn(input.new_str) };
  }
  const edits = Array.isArray(input.edits) ? input.edits.map(fieldsIn) : [input];
  const replacements = edits.map((edit) => ({
    oldText: textIn(edit.old_string ?? edit.old_str),
    newText: textIn(edit.new_string ?? edit.new_str),
    isEverywhere: Boolean(edit.replace_all),
  }));
  return { kind: 'replace', replacements };
}

/** Where a tool called bash does not run it, which is on Windows, PowerShell does. */
function languageOf(tool: string, hasBash: boolean): ShellCommand['language'] {
  if (/^run_code$/i.test(tool)) return 'other';
  return hasBash && BASH_TOOLS.test(tool) ? 'bash' : 'powershell';
}

/** `hasBash` says that a tool called bash really runs it. */
export function decodeToolCall({ name, id, input }: ReportedCall, hasBash: boolean): ToolCall {
  const ourName = OUR_TOOL.exec(name)?.[1];
  if (ourName) return { kind: 'our-tool', name: ourName, input, callId: id };

  if (BASH_TOOLS.test(name) || OTHER_SHELL_TOOLS.test(name)) {
    return {
      kind: 'shell',
      id,
      command: textIn(input.command),
      description: textIn(input.description),
      language: languageOf(name, hasBash),
      folder: textIn(input.workdir ?? input.cwd),
    };
  }
  if (name === 'apply_patch') {
    return { kind: 'file-edits', edits: editsInPatch(textIn(input.command ?? input.patch ?? input.input)) };
  }
  const path = textIn(input.file_path ?? input.path ?? input.file ?? input.notebook_path);
  if (FILE_TOOLS.test(name) && path && input.command !== 'view') {
    return { kind: 'file-edits', edits: [{ path, change: changeIn(input) }] };
  }
  return { kind: 'other' };
}

/** A task list that is sent whole, as entries with a `status` and a title under `titleKey`. */
export function wholeTaskList(entries: unknown, titleKey: string): ToolCall {
  if (!Array.isArray(entries)) return { kind: 'other' };
  const tasks = entries
    .map(fieldsIn)
    .map((entry) => ({ title: textIn(entry[titleKey]), status: textIn(entry.status) }))
    // A task that was given up is as good as taken off the list.
    .filter(({ status }) => status !== 'cancelled');
  return { kind: 'task-list', tasks };
}
