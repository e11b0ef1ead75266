import type { Session } from '../agents/sessions/session';
import { hasWaiter } from '../agents/sessions/waiter';
import { findHost } from './list';

/** Whether a message would start a turn in this session, were it idle. */
export function canWake(home: string, { id, host }: Pick<Session, 'id' | 'host'>): boolean {
  const waking = findHost(host)?.hooks?.waking;
  return waking !== undefined && (waking.kind === 'command' || hasWaiter(home, id));
}
