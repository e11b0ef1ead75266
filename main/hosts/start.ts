// Which hosts a new session can be opened in, and with what command.
import { delimiter } from 'node:path';
import { latestSessions } from '../agents/sessions/all';
import type { Session } from '../agents/sessions/session';
import { isInside } from '../fs/paths';
import type { Caller } from '../settings/caller';
import { refusal, unlessFailed } from '../text/refusal';
import type { Host } from './host';
import { type HostId, HOSTS, hostWithId } from './list';
import { locateHost } from './program';
import { startText } from './protocol/wake-text';
import type { Command } from './terminal/command-line';

type Surroundings = Pick<Caller, 'home' | 'env'>;

/** A host that is installed, and its command. That still needs a folder to run in. */
export interface Launch {
  host: Host<HostId>;
  command: Omit<Command, 'cwd'>;
}

/** Looking further back would mean reading a month of sessions for a host that was never used. */
const SESSIONS_SEARCHED = 50;

const STARTABLE: Host<HostId>[] = HOSTS.filter(({ starting }) => starting);

/** Without the folders of the session's own repository, whose programs are not to be run in another. */
function pathOf({ hostEnv, root, worktree }: Session): string {
  const isRepositorys = (folder: string) => [root, worktree].some((top) => top !== undefined && isInside(top, folder));
  const folders = hostEnv?.PATH?.split(delimiter) ?? [];
  return folders.filter((folder) => !isRepositorys(folder)).join(delimiter);
}

/** An app that was opened from the desktop may not have the host on its PATH, but the host's last session did. */
function launchOf(host: Host<HostId>, slug: string, sessions: Session[], env: NodeJS.ProcessEnv): Launch {
  const { starting, name } = host;
  if (!starting) throw refusal('start.host-cannot', { name, choices: STARTABLE.map(({ id }) => id) });
  const command = { cwd: '', program: starting.program, args: starting.args(startText(slug)), env: {} };
  const onOwnPath = unlessFailed(() => locateHost(host, command, env));
  if (onOwnPath) return { host, command: onOwnPath };
  const last = sessions.find((session) => session.host === host.id && session.hostEnv?.PATH);
  return { host, command: locateHost(host, last ? { ...command, env: { PATH: pathOf(last) } } : command, env) };
}

/** One for each host that is installed, the last used first. */
export function possibleLaunches(slug: string, { home, env }: Surroundings): Launch[] {
  const sessions = latestSessions(home, SESSIONS_SEARCHED);
  const used = sessions.flatMap((session) => STARTABLE.filter(({ id }) => id === session.host));
  const hosts = [...new Set([...used, ...STARTABLE])];
  return hosts.flatMap((host) => unlessFailed(() => launchOf(host, slug, sessions, env)) ?? []);
}

/** For the host that is named, or else the one last used. */
export function requireLaunch(id: HostId | undefined, slug: string, surroundings: Surroundings): Launch {
  if (id) return launchOf(hostWithId(id), slug, latestSessions(surroundings.home, SESSIONS_SEARCHED), surroundings.env);
  const [launch] = possibleLaunches(slug, surroundings);
  if (!launch) {
    throw refusal('start.no-host', { programs: STARTABLE.flatMap(({ starting }) => starting?.program ?? []) });
  }
  return launch;
}
