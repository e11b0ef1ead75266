import type { HookRequest } from '../host';
import { decodeEvent, eventRequest } from '../protocol/events';
import { fieldsIn } from '../protocol/fields';
import { decodeToolCall, wholeTaskList } from '../protocol/tool-calls';

export function decode(sent: unknown, platform: NodeJS.Platform): HookRequest | undefined {
  const input = fieldsIn(sent);
  // Its shell tool is called Bash on Windows too, where PowerShell runs it.
  const hasBash = platform !== 'win32';
  const event = decodeEvent(input, (call) =>
    call.name === 'update_plan' ? wholeTaskList(call.input.plan, 'step') : decodeToolCall(call, hasBash),
  );
  return eventRequest(input, event);
}
