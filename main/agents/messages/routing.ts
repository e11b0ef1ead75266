// Which session a message is for.
import { checkoutOf } from '../../git/checkout';
import { workplaceOf } from '../../git/workplace';
import type { TaskHead } from '../../ledger/format/head';
import { JoinedLedger } from '../../ledger/joined';
import type { Ledger } from '../../ledger/ledger';
import { sharedLedgerIn } from '../../ledger/shared';
import type { Task } from '../../ledger/format/task';
import { unlessFailed } from '../../text/refusal';
import { namesSession, sessionOfTask } from '../context/own-tasks';
import { isLive, liveSession, recentSessions } from '../sessions/all';
import type { Session } from '../sessions/session';
import { isAboutClosing, type MessageTask, type OwnerMessage } from './message';
import { isOvertaken } from './overtaken';
import { isRecorded } from './recorded';
import { isHeld, readOpen, type Stored } from './store';

export interface Routed extends Stored {
  /** The id of the session that it is for, which may have ended. */
  recipient: string | undefined;
  /** Its task, while that is open. */
  head: TaskHead | undefined;
}

/** The sessions to choose among. They are read only for a task whose file names none. */
type Sessions = () => Session[];

function openHead({ root, slug, sharedRoot }: MessageTask): TaskHead | undefined {
  return unlessFailed(() => {
    const shared = sharedLedgerIn(sharedRoot);
    return shared && new JoinedLedger(shared, root).head(slug);
  });
}

function holderOf(head: TaskHead, sharedRoot: string, sessions: Sessions): string | undefined {
  if (namesSession(head.holder)) return head.holder.session;
  if (head.state === 'todo') return undefined;
  const here = sessions().filter(({ root }) => root === sharedRoot);
  return sessionOfTask(head, here)?.id;
}

/** Somebody took it up or handed it in. A task that the owner only moved may have no agent at all. */
const wasWorkedOn = ({ holder, state, feedback }: Task) =>
  holder !== undefined || state === 'review' || feedback !== undefined;

/**
 * The session on a task as a message is sent. A task that a script took up or handed in names none, and is taken to be
 * the work of the only session in its checkout, unless that is busy with a task of its own.
 */
export function sessionOn(ledger: Ledger, task: Task, sharedRoot: string, home: string, now: number) {
  const sessions = () => recentSessions(home, now);
  const holder = holderOf(task, sharedRoot, sessions);
  if (holder !== undefined || task.state === 'todo' || !wasWorkedOn(task)) return holder;
  const isInCheckout = ({ root, cwd }: Session) =>
    root === sharedRoot && workplaceOf(checkoutOf(cwd)).worktree === task.worktree;
  const open = sessions().filter((session) => session.status !== 'ended' && isInCheckout(session));
  // Where a wrapper starts each hook, a session's process seems to be gone between its events.
  const live = open.filter((session) => isLive(session, now));
  const [only, ...others] = live.length > 0 ? live : open;
  if (!only || others.length > 0) return undefined;
  const isBusy = [...ledger.heads().values()].some((head) => head.state === 'doing' && sessionOfTask(head, [only]));
  return isBusy ? undefined : only.id;
}

function route(stored: Stored, sessions: Sessions, isAlive: (id: string) => boolean): Routed {
  const { task, session, sentTo } = stored.message;
  const head = task && openHead(task);
  if (!task || (session !== undefined && isAlive(session))) return { ...stored, head, recipient: session };
  const holder = head && holderOf(head, task.sharedRoot, sessions);
  const isReleased = head?.state === 'todo' && stored.message.kind !== 'answer';
  const earlier = isReleased ? undefined : (session ?? sentTo);
  return { ...stored, head, recipient: holder ?? earlier };
}

export interface RoutingOptions {
  sessions?: Sessions;
  /** The session that is asking. It lives, and may have taken a task up, whatever its file says so far. */
  asking?: Session;
}

/** Leaves out what was never sent, and what the owner has since undone or overtaken. */
export function routeMessages(open: Stored[], home: string, now: number, options: RoutingOptions = {}): Routed[] {
  const { asking } = options;
  let known: Session[] | undefined;
  function sessions(): Session[] {
    known ??= options.sessions?.() ?? recentSessions(home, now);
    return asking ? [asking, ...known.filter(({ id }) => id !== asking.id)] : known;
  }
  const isAlive = (id: string) => id === asking?.id || liveSession(home, id, now) !== undefined;
  return open
    .filter(({ marker, message }) => marker.phase !== 'staged' || (!isHeld(marker, now) && isRecorded(message)))
    .map((stored) => route(stored, sessions, isAlive))
    .filter(({ message, head }) => (head ? !isAboutClosing(message) : !isOvertaken(message)));
}

/** The messages that are ready to be given to a session, oldest first. With none at all, it costs one directory listing. */
export function pendingFor(home: string, sessionId: string, now: number): OwnerMessage[] {
  return routeMessages(readOpen(home), home, now)
    .filter(({ recipient, marker }) => recipient === sessionId && !isHeld(marker, now))
    .map(({ message }) => message);
}

/** The id of the session that a message is waiting for, if there is one. */
export function recipientOf(home: string, id: string, now: number): string | undefined {
  const open = readOpen(home).filter(({ message }) => message.id === id);
  return routeMessages(open, home, now)[0]?.recipient;
}
