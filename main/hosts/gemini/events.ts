// Gemini CLI's hooks are laid out like the shared protocol's, with other names for events, tools and some fields.
import type { AgentEvent, ToolCall, Verdict } from '../../agents/events';
import type { HookRequest } from '../host';
import { decodeEvent, encodeVerdict, eventRequest } from '../protocol/events';
import { type Fields, fieldsIn, textIn } from '../protocol/fields';
import { decodeToolCall, type ReportedCall, wholeTaskList } from '../protocol/tool-calls';
import { asStopReason } from '../protocol/wake-text';

/** Under `-p`, what any hook gave at the session's start stands in front of the prompt. */
const HOOK_CONTEXT = /<hook_context>[^]*?<\/hook_context>\s*/g;
/** The text of each file that the prompt names with `@` follows it. */
const REFERENCED_FILES = /\s*--- Content from referenced (files|resources) ---[^]*/;
/** The lines that follow a command's output. A command that succeeded has no line for its exit code. */
const COMMAND_END =
  /(?:\nExit Code: (-?\d+))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+(?:\n<\/untrusted_context>)?$/;
const NO_REPLY = '[no response text]';

function decodeCall(call: ReportedCall, hasBash: boolean): ToolCall {
  const { input } = call;
  switch (call.name) {
    case 'run_shell_command':
      return decodeToolCall({ ...call, name: 'bash', input: { ...input, cwd: input.dir_path } }, hasBash);
    case 'write_file':
      return decodeToolCall({ ...call, name: 'write' }, hasBash);
    case 'replace':
      return decodeToolCall({ ...call, name: 'edit', input: { ...input, replace_all: input.allow_multiple } }, hasBash);
    case 'write_todos':
      return wholeTaskList(input.todos, 'description');
    default:
      return decodeToolCall(call, hasBash);
  }
}

/** A command that was cancelled, killed or moved to the background has none. */
function exitCodeIn(input: Fields): number | undefined {
  const { llmContent, error } = fieldsIn(input.tool_response);
  const end = COMMAND_END.exec(textIn(llmContent));
  if (!end) return undefined;
  const [, code, signal] = end;
  if (code !== undefined) return Number(code);
  return signal || error ? undefined : 0;
}

/** A notification describes its dialog, and does not name the call. */
function dialogEvent(input: Fields): AgentEvent | undefined {
  const { type, title, command, filePath, fileDiff, toolDisplayName, prompt } = fieldsIn(input.details);
  // The hook before a question's call has reported it already, and with its words.
  if (input.notification_type !== 'ToolPermission' || type === 'ask_user') return undefined;
  const text = textIn(command ?? filePath ?? toolDisplayName ?? prompt ?? title) || textIn(input.message);
  const detail = textIn(fileDiff);
  const tool = { exec: 'run_shell_command', edit: 'edit' }[textIn(type)] ?? '';
  return {
    kind: 'permission-request',
    dialog: { reason: 'permission', ...(tool && { tool }), text, ...(detail && { detail }) },
    identity: { tool, subject: text, subagent: '' },
  };
}

function inSharedProtocol(input: Fields): Fields {
  switch (input.hook_event_name) {
    case 'BeforeAgent': {
      const prompt = textIn(input.prompt).replace(HOOK_CONTEXT, '').replace(REFERENCED_FILES, '');
      return { ...input, hook_event_name: 'UserPromptSubmit', prompt };
    }
    case 'BeforeTool':
      return { ...input, hook_event_name: input.tool_name === 'ask_user' ? 'PermissionRequest' : 'PreToolUse' };
    case 'AfterTool':
      return { ...input, hook_event_name: fieldsIn(input.tool_response).error ? 'PostToolUseFailure' : 'PostToolUse' };
    case 'AfterAgent': {
      const reply = input.prompt_response === NO_REPLY ? '' : input.prompt_response;
      return { ...input, hook_event_name: 'Stop', last_assistant_message: reply };
    }
    default:
      return input;
  }
}

function eventIn(input: Fields, platform: NodeJS.Platform): AgentEvent | undefined {
  switch (input.hook_event_name) {
    // Resuming in a terminal puts the old history in place of this reply, and a message in it would be lost.
    case 'SessionStart':
      return { kind: 'session-start', isAfterCompaction: false, takesNoReply: true };
    // The automatic kind fires before every request to the model, whether or not anything is compressed.
    case 'PreCompress':
      return input.trigger === 'manual'
        ? { kind: 'session-start', isAfterCompaction: true, takesNoReply: true }
        : undefined;
    case 'Notification':
      return dialogEvent(input);
    default:
      // On Windows, PowerShell runs its commands.
      return decodeEvent(inSharedProtocol(input), (call) => decodeCall(call, platform !== 'win32'), exitCodeIn);
  }
}

function encode(eventName: string, verdict: Verdict): object | undefined {
  if (verdict.kind === 'deny') return { decision: 'deny', reason: verdict.reason };
  if (verdict.kind === 'keep-going') return { decision: 'block', reason: asStopReason(verdict.text) };
  return encodeVerdict(eventName, verdict);
}

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  return eventRequest(input, eventIn(input, platform), encode);
}
