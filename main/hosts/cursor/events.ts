// Cursor's hooks, from its documentation. Their input is put in the shared protocol's words, and read as that is.
import type { AgentEvent, ToolCall, Verdict } from '../../agents/events';
import { unnamedCallId } from '../../agents/sessions/unnamed-call';
import { unlessFailed } from '../../text/refusal';
import type { HookRequest } from '../host';
import { decodeEvent } from '../protocol/events';
import { type Fields, fieldsIn, textIn } from '../protocol/fields';
import { decodeToolCall, type ReportedCall } from '../protocol/tool-calls';
import { asStopReason } from '../protocol/wake-text';

/** For each event that we ask for, its name in the shared protocol. */
export const EVENTS = new Map([
  ['sessionStart', 'SessionStart'],
  ['beforeSubmitPrompt', 'UserPromptSubmit'],
  ['preToolUse', 'PreToolUse'],
  ['postToolUse', 'PostToolUse'],
  ['postToolUseFailure', 'PostToolUseFailure'],
  ['stop', 'Stop'],
  ['sessionEnd', 'SessionEnd'],
]);

/** Cursor can also run the hooks that are set up for Claude Code, and gives them its own input. */
export const isFromCursor = (input: Fields): boolean => 'cursor_version' in input || 'workspace_roots' in input;

/** On Windows, Cursor may put a slash before the drive. */
const nativePath = (path: string, platform: NodeJS.Platform): string =>
  platform === 'win32' ? path.replace(/^[\\/](?=[a-z]:)/i, '') : path;

/** A tool's output, and an MCP tool's input, come as JSON text. */
const objectIn = (value: unknown): Fields =>
  fieldsIn(typeof value === 'string' ? unlessFailed((): unknown => JSON.parse(value)) : value);

function decodeCall({ name, id, input, response }: ReportedCall, cwd: string, platform: NodeJS.Platform): ToolCall {
  const path = nativePath(textIn(input.file_path ?? input.path), platform);
  if (name === 'Delete' && path) return { kind: 'file-edits', edits: [{ path, change: { kind: 'delete' } }] };
  const sharedName = name === 'StrReplace' ? 'Edit' : name.replace(/^MCP:/, '');
  const workdir = nativePath(textIn(input.working_directory ?? input.cwd) || cwd, platform);
  const shared = { ...input, file_path: path, content: input.content ?? input.contents, workdir };
  const call = decodeToolCall({ name: sharedName, id, input: shared, response }, platform !== 'win32');
  return call.kind === 'our-tool' ? { ...call, input, callId: unnamedCallId(call.name, input, Date.now()) } : call;
}

function eventOf(input: Fields, platform: NodeJS.Platform): AgentEvent | undefined {
  const name = textIn(input.hook_event_name);
  if (name === 'stop' && input.status === 'aborted') return { kind: 'turn-cut-short' };
  if (name === 'stop' && input.status === 'error') return { kind: 'turn-cut-short', error: '' };
  const shared = {
    hook_event_name: EVENTS.get(name),
    prompt: input.prompt,
    tool_name: input.tool_name,
    tool_use_id: input.tool_use_id,
    tool_input: objectIn(input.tool_input),
    tool_response: { exit_code: objectIn(input.tool_output).exitCode },
  };
  const event = decodeEvent(shared, (call) => decodeCall(call, textIn(input.cwd), platform));
  return event && { ...event, takesNoReply: name === 'beforeSubmitPrompt' || name === 'postToolUseFailure' };
}

function encode(verdict: Verdict): object | undefined {
  switch (verdict.kind) {
    case 'inform':
      return { additional_context: verdict.text };
    case 'keep-going':
      return { followup_message: asStopReason(verdict.text) };
    case 'deny':
      return { permission: 'deny', agent_message: verdict.reason, user_message: verdict.reason };
    default:
      return undefined;
  }
}

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  const event = eventOf(input, platform);
  // Its hooks run in its own folder, and not in the project.
  const root = Array.isArray(input.workspace_roots) ? textIn(input.workspace_roots[0]) : '';
  const cwd = nativePath(root || textIn(input.cwd), platform) || undefined;
  const sessionId = textIn(input.conversation_id ?? input.session_id) || undefined;
  return event && { kind: 'event', sessionId, cwd, event, encode };
}
