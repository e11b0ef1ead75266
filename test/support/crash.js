import { expect } from 'vitest';
import { bin, helper, start } from './processes';

/** Starts a command under `crash-at.cjs`, which `env` steers. */
export const startInterrupted = (cwd, command, env) =>
  start(process.execPath, ['-r', helper('crash-at.cjs'), bin(), ...command], { cwd, env });

/** Runs a command, and kills it at its first change to the file system that matches `pattern`. */
export async function crash(cwd, command, pattern, env = {}) {
  const { code } = await startInterrupted(cwd, command, { ...env, CRASH_ON: pattern.source }).done;
  expect(code, 'the command was killed').toBe(null);
}
