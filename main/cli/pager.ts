import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { findProgram } from '../fs/find-program';
import { isInteractive, print } from './terminal';

/** A shell's exit codes for a program that it could not run. */
const NOT_RUN = [126, 127];

/** Returns whether a pager took the text. */
function showInPager(text: string): boolean {
  // With these options, less passes colours on, and leaves at once if the text fits the screen.
  const { PAGER, LESS = 'FRX' } = process.env;
  const pager = PAGER ?? findProgram('less');
  if (!pager) return false;
  // Ctrl+C is the pager's to handle. Leaving before it does would leave the terminal in its mode.
  process.on('SIGINT', () => undefined);
  const { status, pid } = spawnSync(pager, {
    input: text,
    shell: PAGER !== undefined,
    stdio: ['pipe', 'inherit', 'inherit'],
    // Windows looks for a program in the current folder first, which may be an untrusted repository.
    cwd: process.platform === 'win32' ? homedir() : undefined,
    env: { ...process.env, LESS: `${LESS} -R` },
  });
  return pid > 0 && !NOT_RUN.includes(status ?? 0);
}

export function printPaged(lines: string | string[]): void {
  const mayPage = isInteractive() && process.env.TERM !== 'dumb';
  if (!mayPage || !showInPager(`${[lines].flat().join('\n')}\n`)) print(lines);
}
