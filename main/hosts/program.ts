// Starting a host's own program from outside its session.
import { delimiter, join } from 'node:path';
import type { Session } from '../agents/sessions/session';
import { findCommand } from '../fs/find-command';
import { userHome } from '../settings/home';
import { refusal } from '../text/refusal';
import type { Host } from './host';
import { SHELL_VARIABLES } from './list';
import type { Command } from './terminal/command-line';

/** Without what the launcher sets, and what would make a new program take itself for part of an agent's session. */
export function ownersEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const ofSessions = [...SHELL_VARIABLES.values()].flatMap(({ sessionId, sign }) => [sessionId, sign]);
  const dropped = ['ELECTRON_RUN_AS_NODE', 'NODE_COMPILE_CACHE', ...ofSessions];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !dropped.includes(name)));
}

/** A session that ran without its host's folder variable is in the usual folder, whatever our own variable says. */
export function environmentFor({ hooks }: Host, { hostEnv }: Session, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.entries(ownersEnvironment(env));
  return Object.fromEntries(inherited.filter(([name]) => !hostEnv || !hooks?.folderVariables.includes(name)));
}

/**
 * Finds the program of a command. The PATH in the command, which is its session's, comes before ours: an app that was
 * opened from the desktop has neither the host on its PATH nor the Node that the host needs.
 */
export function locateHost(host: Host, command: Command, env: NodeJS.ProcessEnv): Command {
  const path = [command.env.PATH, env.PATH, join(userHome(env), '.local', 'bin')].filter(Boolean).join(delimiter);
  const found = findCommand(command.program, path);
  if (!found) throw refusal('hosts.not-installed', { name: host.name, program: command.program });
  return { ...command, program: found.program, args: [...found.args, ...command.args] };
}
