import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findProgram } from '../../fs/find-program';
import type { Caller } from '../../settings/caller';
import { userHome } from '../../settings/home';
import { requireSettings } from '../../settings/settings';
import { refusal } from '../../text/refusal';
import { ownersEnvironment } from '../program';
import { terminalCommand } from './choose';
import { type Command, commandLine, inPowerShell } from './command-line';

type Surroundings = Pick<Caller, 'home' | 'env'>;

/** Some terminals exit once their window is open and others when it closes, so only an early failure can be seen. */
const FAILS_WITHIN_MS = 1000;

/** Terminals differ in how they split and join arguments, and macOS opens only files, so they are given one path. */
function scriptFor(line: string): string {
  return [
    '#!/bin/sh',
    "# Runs itself again inside the user's shell, whose start-up files may set keys that the command needs.",
    'if [ "$1" != again ]; then',
    `  LEDGERBAR_SCRIPT="$0" exec "\${SHELL:-/bin/sh}" -i -c 'exec /bin/sh "$LEDGERBAR_SCRIPT" again'`,
    'fi',
    'unset LEDGERBAR_SCRIPT',
    'rm -f -- "$0"',
    '# After a failure the window stays open, so that the reason can be read.',
    `${line} || exec "\${SHELL:-/bin/sh}"`,
    '',
  ].join('\n');
}

/** How the owner's terminal is made to run `command`. It throws if there is no such terminal. */
function terminalFor(command: string[], { home, env }: Surroundings) {
  const { terminal } = requireSettings(home, ['terminal']);
  const system = { platform: process.platform, env, find: (name: string) => findProgram(name, env.PATH) };
  const [name = '', ...args] = terminalCommand(terminal, command, system);
  return { name, args, label: terminal.trim() || name };
}

/** For a caller that has something to prepare, and should not do so in vain. */
export function assertHasTerminal(surroundings: Surroundings): void {
  terminalFor([], surroundings);
}

async function launch(command: string[], surroundings: Surroundings): Promise<void> {
  const { env } = surroundings;
  const { name, args, label } = terminalFor(command, surroundings);
  const child = spawn(name, args, { cwd: userHome(env), env: ownersEnvironment(env), detached: true, stdio: 'ignore' });
  const code = await Promise.race([once(child, 'exit').then(() => child.exitCode), setTimeout(FAILS_WITHIN_MS, 0)]);
  child.unref();
  if (code !== 0) throw refusal('terminal.failed', { name: label });
}

/** Opens a window of the owner's terminal that runs the command in its folder. */
export async function openInTerminal(command: Command, surroundings: Surroundings): Promise<void> {
  if (!statSync(command.cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw refusal('terminal.no-folder', { folder: command.cwd });
  }
  const line = commandLine(command, process.platform);
  if (process.platform === 'win32') return launch(inPowerShell(line, '-NoExit'), surroundings);
  const script = join(surroundings.home, 'terminal', `${randomUUID()}.command`);
  mkdirSync(dirname(script), { recursive: true, mode: 0o700 });
  writeFileSync(script, scriptFor(line), { mode: 0o700 });
  try {
    await launch([script], surroundings);
  } catch (error) {
    rmSync(script, { force: true });
    throw error;
  }
}
