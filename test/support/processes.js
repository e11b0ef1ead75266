import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { projectRoot } from './folders';

export const bin = (name = 'ledgerbar') => join(projectRoot, 'dist', 'cli', `${name}.cjs`);
export const helper = (name) => join(projectRoot, 'test', 'support', name);

/** Starts a program. `done` resolves to its exit code and output. */
export function start(program, args, { input = '', env, ...options } = {}) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => undefined).end(input);
  return { child, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const node = (args, options) => start(process.execPath, args, options).done;
export const ledgerbar = (cwd, ...args) => node([bin(), ...args], { cwd });
export const todoContext = (cwd, ...args) => node([bin('todo-context'), ...args], { cwd });

/** One process that runs many commands in turn, and prints the result of each. */
export const startCommands = (cwd, commands) =>
  start(process.execPath, [helper('run-commands.cjs')], { cwd, input: JSON.stringify(commands) });

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
