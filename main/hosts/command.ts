import { lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { realPath } from '../fs/paths';
import { Refusal } from '../text/refusal';
import { userHome } from '../settings/home';
import { COMMANDS, launcherPath, writeLauncher } from './launcher';

const isWindows = process.platform === 'win32';

/** Puts the commands in the user's own folder for programs, which takes no administrator. */
export function installCommands(home: string, env: NodeJS.ProcessEnv): string {
  const folder = isWindows
    ? join(env.LOCALAPPDATA ?? '', 'Microsoft', 'WindowsApps')
    : join(userHome(env), '.local', 'bin');
  const missing = COMMANDS.map((name) => launcherPath(home, name)).flatMap((launcher) => {
    const [path, relay] = [join(folder, basename(launcher)), `@"${launcher}" %*\r\n`];
    if (!lstatSync(path, { throwIfNoEntry: false })) return { launcher, path, relay };
    if (isWindows ? readFileSync(path, 'utf8') === relay : realPath(path) === realPath(launcher)) return [];
    throw new Refusal('exists', `${path} is another program's. Remove it first; nothing was changed.`);
  });
  writeLauncher(home, env);
  mkdirSync(folder, { recursive: true });
  for (const { launcher, path, relay } of missing) {
    if (isWindows) writeFileSync(path, relay);
    else symlinkSync(launcher, path);
  }
  const isOnPath = env.PATH?.split(delimiter).includes(folder);
  return `${COMMANDS.join(' and ')} are in ${folder}.${isOnPath ? '' : ' Add that folder to PATH if your shell does not find them.'}`;
}
