import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { projectRoot } from '../../support/folders';

// The desktop lasts until this program's input closes, which also happens if the worker is killed.
const PRINT_ENVIRONMENT_AND_WAIT = 'console.log(JSON.stringify(process.env)); process.stdin.resume();';

/** Starts a private desktop and moves this process onto it. Returns the way to end it. */
export async function moveToOwnDesktop() {
  const script = join(projectRoot, 'scripts', 'private-desktop.sh');
  const desktop = spawn(script, [process.execPath, '-e', PRINT_ENVIRONMENT_AND_WAIT], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(desktop, 'exit');
  const { value: line } = await createInterface(desktop.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Error('The private desktop did not start.');

  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, JSON.parse(line));
  return async () => {
    desktop.stdin.end();
    await ended;
  };
}
