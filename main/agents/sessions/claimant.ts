// Which session a call that claims a task comes from. A caller whose host runs no hooks is given one here.
import { fingerprint } from '../../fs/digest';
import { here } from '../../fs/lock-owner';
import type { Claimant } from '../../ledger/changes/claim';
import { ANONYMOUS, type Holder, isAnonymous, UNKNOWN_HOST } from '../../ledger/format/holder';
import { unlessFailed } from '../../text/refusal';
import { liveSession, liveSessions } from './all';
import { ancestorPids, callingProgram } from './ancestors';
import {
  type Caller,
  hostedByAncestor,
  isRunningCommand,
  namedByEnvironment,
  narrowDown,
  type VariablesByHost,
} from './caller';
import { Journal } from './journal';
import type { Session } from './session';

/** The MCP server process that a call came through. */
export interface Server {
  /** Its session, for a client that names none. */
  id: string;
  /** What the client calls itself. */
  client: string;
}

interface Claiming extends Caller {
  cwd: string;
  server?: Server;
}

/** Lets a script, or an agent whose host sets no variable, name its own session. */
const SESSION_VARIABLE = 'LEDGERBAR_SESSION';

/** A pid names one program only on one machine, until that restarts. */
const anonymousId = (pid: number) => ANONYMOUS + fingerprint(`${here().host} ${here().boot} ${pid}`);

/** The session that the call itself names, with the host whose variable did. */
export function namedSession(caller: Claiming, variables: VariablesByHost): Holder | undefined {
  const session = caller.session ?? caller.env[SESSION_VARIABLE];
  if (session) return { session, host: undefined };
  for (const [host, { sessionId }] of variables) {
    const id = caller.env[sessionId];
    if (id) return { session: id, host };
  }
  return undefined;
}

/** The session with hooks that a call comes from, where that can be told. */
export function hookedSession(caller: Claiming, variables: VariablesByHost): Session | undefined {
  const { home, env, server, hasHooks } = caller;
  const now = caller.now();
  const named = namedSession(caller, variables);
  if (named && !named.host) {
    const session = liveSession(home, named.session, now);
    return session?.client === undefined || session.host !== undefined ? session : undefined;
  }
  // A server without hooks may have been started, through its client, by some other agent.
  const mayDescend = server ? hasHooks === true : named === undefined;
  const hooked = liveSessions(home, now).filter(({ host }) => host !== undefined);
  const byVariable = namedByEnvironment(hooked, env, variables);
  const known = byVariable.length > 0 || !mayDescend ? byVariable : hostedByAncestor(hooked);
  const isAtWork = (session: Session) => isRunningCommand(session, now);
  // Where processes cannot be seen, as on Windows, the hook before the call still shows which session is making one.
  const isCalling = (session: Session) => hasHooks === true && session.host === server?.client && isAtWork(session);
  const found = known.length > 0 ? known : hooked.filter(isCalling);
  const candidates = found.length > 1 ? narrowDown(found, [hostedByAncestor, (all) => all.filter(isAtWork)]) : found;
  return candidates?.length === 1 ? candidates[0] : undefined;
}

/** Records a session that lasts as long as the MCP server does, or else the program that ran this command. */
function enrol(caller: Claiming, variables: VariablesByHost): Session {
  const { home, now, cwd, server } = caller;
  const named = namedSession(caller, variables);
  const pid = server ? process.pid : callingProgram();
  // A server's environment may name the session of whatever started its client.
  const ownName = server && named?.host ? undefined : named;
  const id = ownName?.session ?? server?.id ?? anonymousId(pid);
  const journal = new Journal(home, id, now);
  const client = server?.client ?? named?.host ?? UNKNOWN_HOST;
  // A session that has hooks is theirs to report on, also when they say that it has ended.
  if (journal.session.host !== undefined) return journal.session;
  journal.set({ id, client, cwd, status: 'idle', pid, pidNamespace: here().pidNamespace });
  // A sandbox may not let it be saved. The claim is then on record in the task, but keeps nobody out.
  unlessFailed(() => journal.save());
  return journal.session;
}

/** A program that claimed a task by a command may hand the work to an agent that it starts, or to its own MCP server. */
function isStartedBy({ id, pid }: Session): boolean {
  return isAnonymous(id) && pid !== undefined && [...ancestorPids()].includes(pid);
}

/** The calling session, and the folder that it works in. */
export function claimantOf(caller: Claiming, variables: VariablesByHost): Claimant & { cwd: string } {
  const { home, now, server } = caller;
  const hooked = unlessFailed(() => hookedSession(caller, variables));
  const session = hooked ?? enrol(caller, variables);
  function isRival(holder: Holder): boolean {
    const other = liveSession(home, holder.session, now());
    return other !== undefined && !isStartedBy(other);
  }
  // A server stays in the folder where it was started, while its agent may move to a worktree.
  const agentsFolder = server && hooked ? (hooked.callCwd ?? hooked.cwd) : '';
  return {
    holder: { session: session.id, host: session.host ?? session.client ?? server?.client },
    isAnonymous: isAnonymous(session.id),
    isRival,
    cwd: agentsFolder || caller.cwd,
  };
}

/** Ends an MCP server's own session, if it came to have one. The panel watches sessions' files, and not processes. */
export function endServerSession({ home, now }: Caller, id: string): void {
  const journal = new Journal(home, id, now);
  if (journal.session.client === undefined) return;
  journal.set({ status: 'ended' });
  journal.save();
}
