// A message's true state, which follows from its marker and from the session that it is for.
import { isLive } from '../sessions/all';
import type { Session } from '../sessions/session';
import type { MessageKind } from './message';
import type { Routed } from './routing';

/** Waking takes about a second, but Codex without its daemon looks for a message only every ten. */
const WAKING_MS = 15_000;
/** A host that is killed may leave its session looking busy. */
const SILENT_MS = 15 * 60_000;

/** `cannot-wake` is also for a host without hooks, and `silent` for a working session that has long made no call. */
export type UndeliveredReason = 'no-session' | 'ended' | 'cannot-wake' | 'did-not-wake' | 'silent';

export interface Standing {
  /**
   * `waiting` is for the session's next tool call, and `awaits-start` for any session to take the task up.
   * `in-sample` is for one of the sample's agents, which are made up and read nothing.
   */
  state: 'waiting' | 'waking' | 'awaits-start' | 'in-sample' | 'delivered' | 'undelivered';
  reason?: UndeliveredReason;
  /** When time alone changes the state. */
  changesAt?: number;
}

const undelivered = (reason: UndeliveredReason): Standing => ({ state: 'undelivered', reason });

function until(changesAt: number, state: Standing['state'], reason: UndeliveredReason, now: number): Standing {
  return now < changesAt ? { state, changesAt } : undelivered(reason);
}

/** `session` is the message's recipient, if anything is known of it. */
export function standingOf({ message, recipient }: Routed, session: Session | undefined, now: number): Standing {
  if (recipient === undefined) return message.awaitsStart ? { state: 'awaits-start' } : undelivered('no-session');
  if (!session || !isLive(session, now)) return undelivered('ended');
  if (session.host === undefined) return undelivered('cannot-wake');
  // A dialog holds the turn up for as long as the owner takes.
  if (session.status === 'working' && session.waits.length > 0) return { state: 'waiting' };
  if (session.status === 'working') return until(session.at + SILENT_MS, 'waiting', 'silent', now);
  if (message.cannotWake) return undelivered('cannot-wake');
  return until((message.handedAt ?? message.at) + WAKING_MS, 'waking', 'did-not-wake', now);
}

/** An agent that has gone has stopped work already. It is still told of the drop if it is resumed before that expires. */
export const isNeedless = (kind: MessageKind, { reason }: Standing): boolean =>
  kind === 'drop' && (reason === 'ended' || reason === 'no-session');
