// Copilot CLI speaks the shared protocol to hooks that are registered under its names, but for a few fields.
import type { AgentEvent, Verdict } from '../../agents/events';
import type { HookRequest } from '../host';
import { identityOf } from '../protocol/dialogs';
import { decodeEvent, encodeVerdict, eventRequest } from '../protocol/events';
import { type Fields, fieldsIn, textIn } from '../protocol/fields';
import { decodeToolCall } from '../protocol/tool-calls';
import { asStopReason } from '../protocol/wake-text';
import { lastReplyIn } from './last-reply';

const WAIT_REASONS = new Map<unknown, 'permission' | 'question'>([
  ['permission_prompt', 'permission'],
  ['elicitation_dialog', 'question'],
]);

/** All that it notifies of the agent's own question, which the hook before that call has reported with its words. */
const AGENT_ASKS = 'Information requested';

/** A command that is still running ends its output with another line. */
function exitCodeIn(input: Fields): number | undefined {
  const output = textIn(fieldsIn(input.tool_result).text_result_for_llm);
  const code = /<shellId: \S+ completed with exit code (-?\d+)>\s*$/.exec(output)?.[1];
  return code === undefined ? undefined : Number(code);
}

/** PermissionRequest is of no use here, since it also fires for calls that are allowed already. */
function dialogEvent(input: Fields): AgentEvent | undefined {
  const reason = WAIT_REASONS.get(input.notification_type);
  const text = textIn(input.message) || textIn(input.title);
  if (!reason || text === AGENT_ASKS) return undefined;
  const dialog = { reason, text };
  return { kind: 'permission-request', dialog, identity: { tool: '', subject: '', subagent: textIn(input.agent_id) } };
}

function questionEvent(input: Fields): AgentEvent {
  const { message, question } = fieldsIn(input.tool_input);
  const dialog = { reason: 'question' as const, text: textIn(message ?? question) };
  return { kind: 'permission-request', dialog, identity: identityOf(input) };
}

/** Some models edit by patches, whose text is the call's whole input. */
function withPatchNamed(input: Fields): Fields {
  const patch = textIn(input.tool_input);
  return patch.includes('*** Begin Patch') ? { ...input, tool_name: 'apply_patch', tool_input: { patch } } : input;
}

function eventIn(input: Fields, platform: NodeJS.Platform): AgentEvent | undefined {
  const isSubagent = Boolean(input.agent_id);
  if (input.hook_event_name === 'Notification') return dialogEvent(input);
  if (input.hook_event_name === 'PreCompact') {
    return { kind: 'session-start', isAfterCompaction: true, takesNoReply: true };
  }
  if (input.hook_event_name === 'PreToolUse' && input.tool_name === 'AskUserQuestion') return questionEvent(input);
  // What a subagent was asked is no turn of the session's.
  if (input.hook_event_name === 'UserPromptSubmit' && isSubagent) return undefined;
  if (input.hook_event_name === 'Stop') {
    return { kind: 'turn-end', reply: isSubagent ? '' : lastReplyIn(textIn(input.transcript_path)), isSubagent };
  }
  // Its shell tool is called Bash on Windows too, where PowerShell runs it.
  return decodeEvent(withPatchNamed(input), (call) => decodeToolCall(call, platform !== 'win32'), exitCodeIn);
}

function encode(eventName: string, verdict: Verdict): object | undefined {
  if (verdict.kind === 'inform') return { additionalContext: verdict.text };
  if (verdict.kind === 'keep-going') return { decision: 'block', reason: asStopReason(verdict.text) };
  return encodeVerdict(eventName, verdict);
}

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  // A subagent's events carry an id of its own, and a notification spells the field another way.
  const sessionId = input.parent_agent_id ?? input.session_id ?? input.sessionId;
  return eventRequest({ ...input, session_id: sessionId }, eventIn(input, platform), encode);
}
