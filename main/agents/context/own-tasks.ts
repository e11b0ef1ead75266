import type { TaskHead } from '../../ledger/format/head';
import { type Holder, isAnonymous } from '../../ledger/format/holder';
import type { ActiveSession } from '../active-session';
import { liveSessions } from '../sessions/all';
import type { Session } from '../sessions/session';

/** The other live sessions that work with the same ledger. One without hooks may work with any. */
export function otherSessions({ journal: { session }, runtime }: ActiveSession): Session[] {
  const others = liveSessions(runtime.home, runtime.now()).filter(({ id }) => id !== session.id);
  return others.filter(({ root, client }) => root === session.root || client !== undefined);
}

export const namesSession = (holder: Holder | undefined): holder is Holder =>
  holder !== undefined && !isAnonymous(holder.session);

/**
 * Which of some sessions a task belongs to. The original plugin's tools record no holder, and a command may be unable to
 * name its session, so such a task belongs to the session that the hooks last saw taking it up.
 */
export function sessionOfTask({ slug, holder }: TaskHead, sessions: Session[]): Session | undefined {
  if (namesSession(holder)) return sessions.find(({ id }) => id === holder.session);
  const startedAt = ({ started }: Session) => (Object.hasOwn(started, slug) ? (started[slug] ?? 0) : 0);
  return sessions.filter(startedAt).sort((a, b) => startedAt(b) - startedAt(a))[0];
}

/** The tasks in `doing`, `blocked` and `review` that are this session's. */
export function ownTasks(active: ActiveSession, heads: TaskHead[]): TaskHead[] {
  const { session } = active.journal;
  const candidates = heads.filter((head) => head.state && head.state !== 'todo' && sessionOfTask(head, [session]));
  // Reading the other sessions takes time, and a holder on record leaves nothing to ask them.
  const sessions = candidates.every(({ holder }) => namesSession(holder))
    ? [session]
    : [session, ...otherSessions(active)];
  return candidates.filter((head) => sessionOfTask(head, sessions) === session);
}

export function noteDoing({ journal }: ActiveSession, own: TaskHead[]): void {
  const doing = own.filter(({ state }) => state === 'doing').map(({ slug }) => slug);
  if (doing.join() !== journal.session.doing.join()) journal.set({ doing });
}
