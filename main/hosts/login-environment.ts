import { execFile } from 'node:child_process';
import type { Caller } from '../settings/caller';

const PATIENCE_MS = 5000;
/** A profile may print a greeting first. */
const MARK = 'LEDGERBAR_ENVIRONMENT';

/** On macOS, an app that is opened from Finder or at login gets nothing from the shell's profile. */
export const lacksProfile = (caller: Caller['caller'], platform: NodeJS.Platform): boolean =>
  caller === 'panel' && platform === 'darwin';

/** Adds what the user's shell profile sets, such as the PATH and the folders of the hosts. A shell that fails adds nothing. */
export function withProfile(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const args = ['-i', '-l', '-c', `printf ${MARK}; /usr/bin/env -0`];
  // An interactive shell ignores the usual signal.
  const options = { env, timeout: PATIENCE_MS, killSignal: 'SIGKILL' as const };
  return new Promise((resolve) => {
    const shell = execFile(env.SHELL || '/bin/zsh', args, options, (_error, output) => {
      const [, listed = ''] = output.split(MARK);
      const variables = [...listed.matchAll(/(?<=^|\0)(\w+)=([^\0]*)\0/g)].map(
        ([, name = '', value]) => [name, value] as const,
      );
      resolve({ ...env, ...Object.fromEntries(variables) });
    });
    shell.stdin?.end();
  });
}
