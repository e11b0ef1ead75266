import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder for Ledgerbar's own settings and state. */
export function ledgerbarHome(env: NodeJS.ProcessEnv = process.env): string {
  if (env.LEDGERBAR_HOME) return resolve(env.LEDGERBAR_HOME);
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Ledgerbar');
  if (process.platform === 'win32') return join(env.APPDATA ?? join(homedir(), 'AppData', 'Roaming'), 'Ledgerbar');
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'ledgerbar');
}

export const userHome = (env: NodeJS.ProcessEnv): string =>
  (process.platform === 'win32' ? env.USERPROFILE || env.HOME : env.HOME || env.USERPROFILE) || homedir();
