// The hook protocol that several hosts share: one JSON object in, named by `hook_event_name`, and at most one out.
import type { AgentEvent, ToolCall, Verdict } from '../../agents/events';
import type { HookRequest } from '../host';
import { dialogOf, identityOf } from './dialogs';
import { type Fields, fieldsIn, textIn } from './fields';
import type { ReportedCall } from './tool-calls';
import { withoutOurText } from './wake-text';

/** What a host sends in the owner's place: a subagent's report, or a reminder of its own. */
const INJECTED_PROMPT =
  /^\s*<(task-notification|system-reminder|(subagent|system)[_-]notification|teammate-message|channel|hook_prompt)\b/;

const DENIED = 'The owner denied this request in Ledgerbar. Do not try it another way.';

type DecodeCall = (call: ReportedCall) => ToolCall;

export const senderOf = (input: Fields) => ({
  sessionId: textIn(input.session_id) || undefined,
  cwd: textIn(input.cwd) || undefined,
});

export const reportedCall = (input: Fields): ReportedCall => ({
  name: textIn(input.tool_name),
  id: textIn(input.tool_use_id) || undefined,
  input: fieldsIn(input.tool_input),
  response: input.tool_response,
});

/** Hosts differ in how they say that a command failed, and some do not. None of them is taken to have passed by default. */
function statedExitCode(input: Fields): number | undefined {
  const code = fieldsIn(input.tool_response).exit_code;
  return typeof code === 'number' ? code : undefined;
}

export function decodeEvent(
  input: Fields,
  decodeCall: DecodeCall,
  exitCodeIn = statedExitCode,
): AgentEvent | undefined {
  const isSubagent = Boolean(input.agent_id);
  const identity = identityOf(input);
  switch (input.hook_event_name) {
    case 'SessionStart':
      return {
        kind: 'session-start',
        isAfterCompaction: input.source === 'compact',
        transcript: textIn(input.transcript_path) || undefined,
      };
    case 'UserPromptSubmit': {
      const sent = textIn(input.prompt);
      const text = withoutOurText(sent);
      const isOurs = text !== sent && text.trim() === '';
      return { kind: 'prompt', text, isFromOwner: !isSubagent && !isOurs && !INJECTED_PROMPT.test(text), isSubagent };
    }
    case 'PreToolUse':
      return { kind: 'before-tool', call: decodeCall(reportedCall(input)), isSubagent };
    case 'PostToolUse':
    case 'PostToolUseFailure': {
      const call = decodeCall(reportedCall(input));
      const hasFailed = input.hook_event_name !== 'PostToolUse' || textIn(input.tool_response).startsWith('Error:');
      const exitCode = call.kind === 'shell' ? exitCodeIn(input) : undefined;
      return { kind: 'after-tool', call, hasFailed, isSubagent, identity, exitCode };
    }
    case 'PermissionRequest':
      return { kind: 'permission-request', dialog: dialogOf(input), identity };
    case 'Interrupt':
      return isSubagent ? undefined : { kind: 'turn-cut-short' };
    case 'StopFailure': {
      const error = textIn(input.last_assistant_message) || textIn(input.error_details) || textIn(input.error);
      return isSubagent ? undefined : { kind: 'turn-cut-short', error };
    }
    case 'Stop':
      return { kind: 'turn-end', reply: textIn(input.last_assistant_message), isSubagent };
    case 'SessionEnd':
      return { kind: 'session-end' };
    default:
      return undefined;
  }
}

export function encodeVerdict(hookEventName: string, verdict: Verdict): object | undefined {
  switch (verdict.kind) {
    case 'proceed':
    case 'ask-owner':
      return undefined;
    case 'owner-answered': {
      const decision = verdict.isAllowed ? { behavior: 'allow' } : { behavior: 'deny', message: DENIED };
      return { hookSpecificOutput: { hookEventName, decision } };
    }
    case 'inform':
      return { hookSpecificOutput: { hookEventName, additionalContext: verdict.text } };
    case 'keep-going':
      return { decision: 'block', reason: verdict.text };
    case 'deny':
      return {
        hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: verdict.reason },
      };
  }
}

export function eventRequest(
  input: Fields,
  event: AgentEvent | undefined,
  encodeFor = encodeVerdict,
): HookRequest | undefined {
  if (!event) return undefined;
  const encode = (verdict: Verdict) => encodeFor(textIn(input.hook_event_name), verdict);
  return { kind: 'event', ...senderOf(input), event, encode };
}
