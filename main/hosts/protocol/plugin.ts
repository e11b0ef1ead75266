// What our plugins, in resources/plugins, add to the shared protocol.
import type { HookRequest, Waking } from '../host';
import { eventRequest, reportedCall, senderOf } from './events';
import type { Fields } from './fields';

/** The plugin starts the waiter while its agent is idle, and names the process that it runs in. */
export const pluginWaking: Waking = { kind: 'waiter', hostPid: (input) => Number(input.host_pid) };

/** Undefined for an event of the shared protocol. */
export function pluginRequest(input: Fields): HookRequest | undefined {
  switch (input.hook_event_name) {
    case 'ListTools':
      return {
        kind: 'list-tools',
        ...senderOf(input),
        // These hosts have a plan tool of their own.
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
    default:
      return undefined;
  }
}
