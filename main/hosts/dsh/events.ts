// Our plugin, resources/plugins/dsh, also asks for the text of its section of the system prompt.
import type { HookRequest } from '../host';
import { decodeEvent, eventRequest } from '../protocol/events';
import { fieldsIn } from '../protocol/fields';
import { pluginRequest } from '../protocol/plugin';
import { decodeToolCall, type ReportedCall, wholeTaskList } from '../protocol/tool-calls';

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  if (input.hook_event_name === 'Section') {
    return eventRequest(input, { kind: 'section', hasSection: Boolean(input.has_section) });
  }
  const decodeCall = (call: ReportedCall) =>
    call.name === 'todo_write'
      ? wholeTaskList(call.input.todos, 'content')
      : decodeToolCall(call, platform !== 'win32');
  return pluginRequest(input) ?? eventRequest(input, decodeEvent(input, decodeCall));
}
