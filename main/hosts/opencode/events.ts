// Our plugin, resources/plugins/opencode, passes on OpenCode's tool calls as they are, and adds three events.
import type { AgentEvent } from '../../agents/events';
import type { HookRequest } from '../host';
import { identityOf } from '../protocol/dialogs';
import { decodeEvent, eventRequest } from '../protocol/events';
import { type Fields, fieldsIn } from '../protocol/fields';
import { pluginRequest } from '../protocol/plugin';
import { decodeToolCall, type ReportedCall, wholeTaskList } from '../protocol/tool-calls';

/** OpenCode's names for what the shared protocol knows by others. */
const SHARED_NAMES = new Map([
  ['filePath', 'file_path'],
  ['oldString', 'old_string'],
  ['newString', 'new_string'],
  ['replaceAll', 'replace_all'],
  ['patchText', 'patch'],
]);

function inSharedNames(input: Fields): Fields {
  const given = Object.entries(fieldsIn(input.tool_input));
  return {
    ...input,
    tool_name: input.tool_name === 'question' ? 'AskUserQuestion' : input.tool_name,
    tool_input: Object.fromEntries(given.map(([key, value]) => [SHARED_NAMES.get(key) ?? key, value])),
  };
}

function eventOf(input: Fields, platform: NodeJS.Platform): AgentEvent | undefined {
  const decodeCall = (call: ReportedCall) =>
    call.name === 'todowrite' ? wholeTaskList(call.input.todos, 'content') : decodeToolCall(call, platform !== 'win32');
  const step = {
    kind: 'after-tool',
    call: { kind: 'other' },
    hasFailed: false,
    isSubagent: Boolean(input.agent_id),
    identity: identityOf(input),
  } as const;
  // Like the end of a call that changed nothing, it is a chance to pass on the owner's messages.
  if (input.hook_event_name === 'ReplyWritten') return step;
  if (input.hook_event_name === 'DialogClosed') return { ...step, takesNoReply: true };
  if (input.hook_event_name === 'Resumed') {
    return { kind: 'session-start', isAfterCompaction: false, takesNoReply: true };
  }
  const event = decodeEvent(input, decodeCall);
  // The plugin hears of these only once OpenCode has moved on.
  const isPast = event?.kind === 'turn-end' || (event?.kind === 'after-tool' && event.hasFailed);
  return isPast ? { ...event, takesNoReply: true } : event;
}

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  return pluginRequest(input) ?? eventRequest(input, eventOf(inSharedNames(input), platform));
}
