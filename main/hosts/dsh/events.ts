// Our plugin, resources/plugins/dsh, speaks the shared protocol and adds four requests of its own.
import type { HookRequest } from '../host';
import { decodeEvent, eventRequest, reportedCall, senderOf } from '../protocol/events';
import { fieldsIn } from '../protocol/fields';
import { decodeToolCall, wholeTaskList } from '../protocol/tool-calls';

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  switch (input.hook_event_name) {
    case 'ListTools':
      return {
        kind: 'list-tools',
        ...senderOf(input),
        // DSH has a plan tool of its own.
        withoutGroups: ['plan'],
        encode: (tools, settings) => ({ tools, order: settings.dshSectionOrder }),
      };
    case 'CallTool': {
      const call = reportedCall(input);
      return { kind: 'call-tool', ...senderOf(input), name: call.name, input: call.input, encode: (result) => result };
    }
    // A turn that the owner did not type: our own wake-up, or another plugin's.
    case 'TurnStart':
      return eventRequest(input, { kind: 'prompt', text: '', isFromOwner: false });
    case 'Section':
      return eventRequest(input, { kind: 'section', hasSection: Boolean(input.has_section) });
    default: {
      const hasBash = platform !== 'win32';
      const event = decodeEvent(input, (call) =>
        call.name === 'todo_write' ? wholeTaskList(call.input.todos, 'content') : decodeToolCall(call, hasBash),
      );
      return eventRequest(input, event);
    }
  }
}
