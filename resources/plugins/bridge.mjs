// How a plugin inside a host reaches Ledgerbar. `hook` is the command and arguments of `ledgerbar hook <host>`.
import { execFile, spawn } from 'node:child_process';

/** The waiter's exit code when a message is due. */
const WAKE_CODE = 2;

/** Hosts, and the original plugins, have tools with the plain names. */
export const PREFIX = 'ledgerbar_';
export const NAMING = `Here those tools are named ${PREFIX}todo_add and so on.`;

const send = (child, input) => child.stdin.on('error', () => undefined).end(JSON.stringify(input));

/** Resolves to an empty reply if Ledgerbar gives none. */
export function askHook({ command, args, env }, input) {
  return new Promise((resolve) => {
    const timeout = input.hook_event_name === 'CallTool' ? 60_000 : 5000;
    const child = execFile(command, args, { env, timeout, windowsHide: true }, (_error, output) => {
      try {
        const reply = JSON.parse(output);
        resolve(reply.hookSpecificOutput ?? reply);
      } catch {
        resolve({});
      }
    });
    send(child, input);
  });
}

/** A tool's text. Its failure is thrown, which hosts show to the model. */
export function toolText({ text, isError }) {
  if (isError || text === undefined) throw new Error(text ?? 'Ledgerbar did not answer.');
  return text;
}

/**
 * A process that exits when a message is due. It never keeps the host running, and ends when the host does. `onEnd` is
 * given the text to wake the session with, if it is to be woken.
 */
export function spawnWaiter({ command, args }, sessionId, onEnd) {
  const waiter = spawn(command, [...args.slice(0, -1), `wait-${args.at(-1)}`], {
    stdio: ['pipe', 'ignore', 'pipe'],
    windowsHide: true,
  });
  let text = '';
  waiter.on('error', () => undefined);
  waiter.stderr.on('data', (chunk) => (text += chunk));
  waiter.on('close', (code) => onEnd(code === WAKE_CODE ? text : undefined));
  send(waiter, { session_id: sessionId, host_pid: process.pid });
  // Bun's pipes have no `unref`.
  for (const handle of [waiter, waiter.stdin, waiter.stderr]) handle.unref?.();
  return waiter;
}
