import { launcherPath } from './launcher';
import { posixWord, powerShellWord } from './terminal/command-line';

/**
 * The launcher with our own plain `args`, for a host that hands its hooks to a shell. On Windows that is PowerShell,
 * which takes a quoted path for a mere string unless `&` stands before it.
 */
export function hookCommand(home: string, args: string[], platform = process.platform): string {
  const launcher = launcherPath(home, 'ledgerbar', platform);
  const program = platform === 'win32' ? `& ${powerShellWord(launcher)}` : posixWord(launcher);
  return [program, ...args].join(' ');
}

/**
 * For a host that takes a hook's failure for a refusal, so that a launcher which is gone would block its agent. POSIX
 * shells and PowerShell read the ending alike.
 */
export const neverFailingHookCommand = (home: string, args: string[], platform = process.platform): string =>
  `${hookCommand(home, args, platform)}; exit 0`;
