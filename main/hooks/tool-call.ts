import { resolve } from 'node:path';
import { type Hook, textIn } from './hook';
import type { ShellWrite } from './shell/programs';

const FILE_TOOLS = /^(write|edit|multiedit|notebookedit|str_replace_editor)$/i;
const SHELL_TOOLS = /^(bash|shell|pwsh|powershell|run_code)$/i;

/** The name of one of our tools, or of the original plugin's, without its host's prefix. */
export function ourTool({ input }: Hook): string | undefined {
  return /^(?:mcp__[\w-]*ledger[\w-]*__|ledgerbar_)?(todo_\w+|park_item)$/.exec(input.tool_name ?? '')?.[1];
}

export function shellCommand({ input }: Hook): string | undefined {
  return SHELL_TOOLS.test(input.tool_name ?? '') ? textIn(input.tool_input?.command) : undefined;
}

/** Only a command that bash will run. Codex calls its tool Bash on Windows too, where PowerShell runs it. */
export function bashCommand(hook: Hook, platform = process.platform): string | undefined {
  const isBash = /^(bash|shell)$/i.test(hook.input.tool_name ?? '') && (platform !== 'win32' || hook.host === 'claude');
  return isBash ? shellCommand(hook) : undefined;
}

export interface FileEdit {
  path: string;
  /** For a patch: its lines about this file. */
  patch?: string;
  /** For a shell command: what it does to this file. */
  write?: ShellWrite;
}

export function fileEdits({
  input: { tool_name: name = '', tool_input: args = {} },
  context: { cwd },
}: Hook): FileEdit[] {
  if (name === 'apply_patch') {
    return textIn(args.command ?? args.patch ?? args.input)
      .split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m)
      .flatMap((patch) =>
        [...patch.matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)/gm)].map(([, path = '']) => ({
          path: resolve(cwd, path.trim()),
          patch,
        })),
      );
  }
  const path = textIn(args.file_path ?? args.path ?? args.file ?? args.notebook_path);
  return FILE_TOOLS.test(name) && path && args.command !== 'view' ? [{ path: resolve(cwd, path) }] : [];
}
