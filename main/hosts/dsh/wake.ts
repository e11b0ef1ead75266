import type { Waking } from '../host';

/** Our plugin starts the waiter while its agent is idle, and names the process that it runs in. */
export const waking: Waking = { kind: 'waiter', hostPid: (input) => Number(input.host_pid) };
