import { isFromCursor } from '../cursor/events';
import type { Waking } from '../host';

/** A hook with `asyncRewake` stays in the background, and its exit with code 2 starts a turn. */
export const waking: Waking = {
  kind: 'waiter',
  // A waiter would keep `claude -p` from exiting, and would hold up a version that does not know `asyncRewake`.
  hostPid: (input, env) =>
    env.CLAUDE_CODE_SESSION_ATTENDED === '1' && !isFromCursor(input) ? Number(env.CLAUDE_PID) : undefined,
};
