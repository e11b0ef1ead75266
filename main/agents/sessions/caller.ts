import { fingerprint } from '../../fs/digest';
import { isLive, recentSessions } from './all';
import { ancestorPids } from './ancestors';
import { HOOKED_HOSTS, type HookedHost, type Session } from './session';

/** What each host puts in the environment of its agent's shell: the session's id, and a sign of the host alone. */
const SHELL_VARIABLES: Record<HookedHost, { id: string; sign: string }> = {
  claude: { id: 'CLAUDE_CODE_SESSION_ID', sign: 'CLAUDECODE' },
  codex: { id: 'CODEX_THREAD_ID', sign: 'CODEX_SANDBOX' },
  dsh: { id: 'DSH_SESSION_ID', sign: 'DSH_SHELL' },
};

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

function namedByEnvironment(sessions: Session[], env: NodeJS.ProcessEnv): Session[] {
  return sessions.filter(({ id, host }) => host !== undefined && env[SHELL_VARIABLES[host].id] === id);
}

/** The sessions of the nearest host process above this one. DSH runs several in one process. */
function hostedByAncestor(sessions: Session[]): Session[] {
  if (sessions.every(({ pid }) => pid === undefined)) return [];
  for (const ancestor of ancestorPids()) {
    const hosted = sessions.filter(({ pid }) => pid === ancestor);
    if (hosted.length > 0) return hosted;
  }
  return [];
}

const isRunningCommand = ({ command }: Session, now: number) => command !== null && now - command.at < COMMAND_LIFE_MS;

/** For a caller that is plainly an agent but names no session. One that names a session unknown to us has no hooks. */
function ofSameHostAndLedger(sessions: Session[], root: string, { env, hasHooks, now }: Caller): Session[] {
  const hosts = HOOKED_HOSTS.filter((host) => {
    const { id, sign } = SHELL_VARIABLES[host];
    return hasHooks === true || (env[sign] && !env[id]);
  });
  return sessions.filter(
    (session) => session.root === root && hosts.some((host) => host === session.host) && isLive(session, now()),
  );
}

/**
 * The sessions that a call to close a task may come from: one where the evidence settles it, several where it cannot,
 * and none for a person, a script, or an agent whose host runs no hooks.
 */
export function sessionsClosing(task: { root: string; slug: string }, caller: Caller): Session[] {
  const now = caller.now();
  const known = recentSessions(caller.home, now).filter(({ host }) => host !== undefined);
  const named = known.find(({ id }) => id === caller.session);
  if (caller.session !== undefined && named?.status !== 'ended') return named ? [named] : [];

  // A sandbox hides other processes, so a session is not ruled out here because its host cannot be seen.
  const open = known.filter(({ status }) => status !== 'ended');
  const slug = fingerprint(task.slug);
  const isSeenClosing = (session: Session) => isRunningCommand(session, now) && session.command?.words.includes(slug);
  const clues = [
    (sessions: Session[]) => namedByEnvironment(sessions, caller.env),
    hostedByAncestor,
    (sessions: Session[]) => sessions.filter(isSeenClosing),
  ];
  // The surest clue that fits anything picks the candidates, and later ones can only narrow them.
  let candidates: Session[] | undefined;
  for (const clue of clues) {
    const fitting = clue(candidates ?? open);
    if (fitting.length === 1) return fitting;
    if (fitting.length > 1) candidates = fitting;
  }
  return candidates ?? ofSameHostAndLedger(open, task.root, caller);
}

/**
 * The session whose agent made the terminal that this process runs in. The owner's own terminal can inherit a host's
 * environment or descend from it, as when an agent opened the editor, so the agent must also be at work right now.
 */
export function sessionAtTerminal({ home, env, now }: Caller): Session | undefined {
  const open = recentSessions(home, now()).filter(({ status }) => status !== 'ended');
  const running = open.filter((session) => isRunningCommand(session, now()));
  const atWork = open.filter((session) => session.status === 'working' || running.includes(session));
  return namedByEnvironment(atWork, env)[0] ?? hostedByAncestor(running)[0];
}
