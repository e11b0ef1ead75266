import { lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { replaceFile } from '../fs/durable';
import { realPath } from '../fs/paths';
import { type Message, message } from '../text/message';
import { refusal, unlessFailed } from '../text/refusal';
import { userHome } from '../settings/home';
import { batchText, setPaths } from './batch-file';
import { COMMANDS, launcherPath, writeLauncher } from './launcher';
import { posixWord } from './terminal/command-line';

const RELAY_NOTICE = 'Written by Ledgerbar, to run its launcher.';

/** A file in the user's folder for programs that leads to a launcher. */
interface Entry {
  path: string;
  isOurs: () => boolean;
  write: () => void;
}

const exists = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function link(path: string, launcher: string): Entry {
  return {
    path,
    isOurs: () => realPath(path) === realPath(launcher),
    write() {
      if (!exists(path)) symlinkSync(launcher, path);
    },
  };
}

/** On Windows only an administrator may make a link. */
function relay(path: string, text: string, earlierText?: string): Entry {
  const current = () => unlessFailed(() => readFileSync(path, 'utf8')) ?? '';
  return {
    path,
    isOurs: () => current().includes(RELAY_NOTICE) || current() === earlierText,
    write() {
      if (current() !== text) replaceFile(path, text);
    },
  };
}

function commandsFolder(env: NodeJS.ProcessEnv): string {
  if (process.platform !== 'win32') return join(userHome(env), '.local', 'bin');
  return join(env.LOCALAPPDATA ?? join(userHome(env), 'AppData', 'Local'), 'Microsoft', 'WindowsApps');
}

function entriesFor(name: string, home: string, env: NodeJS.ProcessEnv): Entry[] {
  const folder = commandsFolder(env);
  const launcher = launcherPath(home, name);
  if (process.platform !== 'win32') return [link(join(folder, name), launcher)];
  const setLauncher = setPaths({ LEDGERBAR_LAUNCHER: launcher }, folder, env);
  const forCmd = batchText([`rem ${RELAY_NOTICE}`, 'setlocal', ...setLauncher, '"%LEDGERBAR_LAUNCHER%" %*']);
  const forGitBash = `#!/bin/sh\n# ${RELAY_NOTICE}\nexec ${posixWord(join(home, 'bin', name))} "$@"\n`;
  return [relay(join(folder, `${name}.cmd`), forCmd, `@"${launcher}" %*\r\n`), relay(join(folder, name), forGitBash)];
}

/** Puts the commands in the user's own folder for programs, which takes no administrator. */
export function installCommands(home: string, env: NodeJS.ProcessEnv): Message {
  const folder = commandsFolder(env);
  const entries = COMMANDS.flatMap((name) => entriesFor(name, home, env));
  const taken = entries.find((entry) => exists(entry.path) && !entry.isOurs());
  if (taken) throw refusal('hosts.command-taken', { path: taken.path });
  writeLauncher(home, env);
  mkdirSync(folder, { recursive: true });
  for (const entry of entries) entry.write();
  const isOnPath = env.PATH?.split(delimiter).includes(folder) ?? false;
  return message('hosts.commands-installed', { commands: COMMANDS, folder, isOnPath });
}

/** Brings the commands that were installed up to date, and installs none. */
export function renewCommands(home: string, env: NodeJS.ProcessEnv): void {
  for (const name of COMMANDS) {
    const entries = entriesFor(name, home, env);
    if (!entries.some((entry) => entry.isOurs())) continue;
    for (const entry of entries.filter((each) => each.isOurs() || !exists(each.path))) entry.write();
  }
}
