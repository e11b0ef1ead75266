import { lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { realPath } from '../fs/paths';
import { type Message, message } from '../text/message';
import { refusal } from '../text/refusal';
import { userHome } from '../settings/home';
import { COMMANDS, launcherPath, writeLauncher } from './launcher';

const isWindows = process.platform === 'win32';

/** Puts the commands in the user's own folder for programs, which takes no administrator. */
export function installCommands(home: string, env: NodeJS.ProcessEnv): Message {
  const folder = isWindows
    ? join(env.LOCALAPPDATA ?? '', 'Microsoft', 'WindowsApps')
    : join(userHome(env), '.local', 'bin');
  const missing = COMMANDS.map((name) => launcherPath(home, name)).flatMap((launcher) => {
    const path = join(folder, basename(launcher));
    const relay = `@"${launcher}" %*\r\n`;
    if (!lstatSync(path, { throwIfNoEntry: false })) return { launcher, path, relay };
    if (isWindows ? readFileSync(path, 'utf8') === relay : realPath(path) === realPath(launcher)) return [];
    throw refusal('hosts.command-taken', { path });
  });
  writeLauncher(home, env);
  mkdirSync(folder, { recursive: true });
  for (const { launcher, path, relay } of missing) {
    if (isWindows) writeFileSync(path, relay);
    else symlinkSync(launcher, path);
  }
  const isOnPath = env.PATH?.split(delimiter).includes(folder) ?? false;
  return message('hosts.commands-installed', { commands: COMMANDS, folder, isOnPath });
}
