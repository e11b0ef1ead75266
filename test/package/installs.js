import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../scripts/lib/run.js';

export const isRoot = process.getuid() === 0;

/** What root puts before a command to run it as another user. */
export function asUser(name) {
  const group = execFileSync('id', ['-g', name], { encoding: 'utf8' }).trim();
  return ['setpriv', `--reuid=${name}`, `--regid=${group}`, '--clear-groups'];
}

/** A new folder in `top` that any user can write in. */
export function scratchIn(top) {
  const folder = mkdtempSync(join(top, 'scratch-'));
  chmodSync(folder, 0o777);
  return folder;
}

/** Runs installed.spec.js on each of the named `ledgerbar` commands. A failure sets the exit code. */
export function tryInstalls(commands, { top, env, prefix = [] }) {
  const scratch = scratchIn(top);
  const playwright = [process.execPath, 'node_modules/@playwright/test/cli.js', 'test', 'installed.spec.js'];
  const [program, ...args] = [...prefix, 'scripts/private-desktop.sh', ...playwright];
  const { status } = spawnSync(program, [...args, '--output', join(scratch, 'results')], {
    cwd: projectRoot,
    stdio: 'inherit',
    env: {
      ...process.env,
      ...env,
      INSTALLED_COMMANDS: JSON.stringify(commands),
      PWTEST_CACHE_DIR: join(scratch, 'cache'),
    },
  });
  if (status !== 0) process.exitCode = 1;
}
