import { fingerprint } from '../../fs/digest';
import { isLive, liveSessions, recentSessions } from './all';
import { ancestorPids } from './ancestors';
import type { Session } from './session';

/** The names of the variables that a host sets in its agent's shell. */
export interface ShellVariables {
  sessionId: string;
  /** Shows the host even where no session is named. */
  sign: string;
}

/** For each host that runs hooks, by its id. */
export type VariablesByHost = ReadonlyMap<string, ShellVariables>;

/** No hook reports a command that the owner refused or interrupted, so one that started this long ago is taken as over. */
const COMMAND_LIFE_MS = 10 * 60_000;

export interface Caller {
  home: string;
  env: NodeJS.ProcessEnv;
  now: () => number;
  /** The session that the host named for this very call. */
  session?: string;
  /** The host is known to run our hooks. */
  hasHooks?: boolean;
}

export function namedByEnvironment(sessions: Session[], env: NodeJS.ProcessEnv, variables: VariablesByHost): Session[] {
  return sessions.filter(({ id, host = '' }) => {
    const names = variables.get(host);
    return names !== undefined && env[names.sessionId] === id;
  });
}

/** The sessions of the nearest host process above this one. A host may run several in one process. */
export function hostedByAncestor(sessions: Session[]): Session[] {
  if (sessions.every(({ pid }) => pid === undefined)) return [];
  for (const ancestor of ancestorPids()) {
    const hosted = sessions.filter(({ pid }) => pid === ancestor);
    if (hosted.length > 0) return hosted;
  }
  return [];
}

export const isRunningCommand = ({ command }: Session, now: number) =>
  command !== null && now - command.at < COMMAND_LIFE_MS;

/** The surest clue that fits any session picks the candidates, and later ones can only narrow them. */
export function narrowDown(sessions: Session[], clues: ((sessions: Session[]) => Session[])[]): Session[] | undefined {
  let candidates: Session[] | undefined;
  for (const clue of clues) {
    const fitting = clue(candidates ?? sessions);
    if (fitting.length === 1) return fitting;
    if (fitting.length > 1) candidates = fitting;
  }
  return candidates;
}

/** For a caller that is plainly an agent but names no session. One that names a session unknown to us has no hooks. */
function ofSameHostAndLedger(sessions: Session[], root: string, caller: Caller, variables: VariablesByHost): Session[] {
  const { env, hasHooks, now } = caller;
  function mayBeCallersHost({ host = '' }: Session): boolean {
    const names = variables.get(host);
    return names !== undefined && (hasHooks === true || Boolean(env[names.sign] && !env[names.sessionId]));
  }
  return sessions.filter((session) => session.root === root && mayBeCallersHost(session) && isLive(session, now()));
}

/**
 * The sessions that a call to close a task may come from: one where the evidence settles it, several where it cannot,
 * and none for a person, a script, or an agent whose host runs no hooks.
 */
export function sessionsClosing(
  task: { root: string; slug: string },
  caller: Caller,
  variables: VariablesByHost,
): Session[] {
  const now = caller.now();
  const known = recentSessions(caller.home, now).filter(({ host }) => host !== undefined);
  const named = known.find(({ id }) => id === caller.session);
  if (caller.session !== undefined && named?.status !== 'ended') return named ? [named] : [];

  // A sandbox hides other processes, so a session is not ruled out here because its host cannot be seen.
  const open = known.filter(({ status }) => status !== 'ended');
  const slug = fingerprint(task.slug);
  const isSeenClosing = (session: Session) => isRunningCommand(session, now) && session.command?.words.includes(slug);
  const clues = [
    (sessions: Session[]) => namedByEnvironment(sessions, caller.env, variables),
    hostedByAncestor,
    (sessions: Session[]) => sessions.filter(isSeenClosing),
  ];
  return narrowDown(open, clues) ?? ofSameHostAndLedger(open, task.root, caller, variables);
}

/**
 * The session whose agent made the terminal that this process runs in. The owner's own terminal can inherit a host's
 * environment or descend from it, as when an agent opened the editor, so the agent must also be at work right now.
 */
export function sessionAtTerminal({ home, env, now }: Caller, variables: VariablesByHost): Session | undefined {
  const open = recentSessions(home, now()).filter(({ status }) => status !== 'ended');
  const running = open.filter((session) => isRunningCommand(session, now()));
  const atWork = open.filter((session) => session.status === 'working' || running.includes(session));
  return namedByEnvironment(atWork, env, variables)[0] ?? hostedByAncestor(running)[0];
}

/** What a host says of the session behind a call to our MCP server. */
export interface CallOrigin {
  sessionId: string | undefined;
  /** The id that the hook before this call saw too. It is surer than `sessionId`. */
  callId?: string;
}

export function sessionOfCall({ sessionId, callId }: CallOrigin, { home, now }: Caller): string | undefined {
  if (callId === undefined) return sessionId;
  return liveSessions(home, now()).find(({ calls }) => calls.includes(callId))?.id ?? sessionId;
}
