import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { projectRoot } from './run.js';

/**
 * Runs a program and resolves to whether it passed. A job in the background takes only the processor time that the
 * others leave. Its output is held until it ends, so that it comes in one piece.
 */
async function runJob({ name, command: [program, ...args], env }, { inBackground = false } = {}) {
  const started = Date.now();
  const stdio = inBackground ? ['ignore', 'pipe', 'pipe'] : 'inherit';
  const child = spawn(program, args, { cwd: projectRoot, env: { ...process.env, ...env }, stdio });
  const output = [];
  if (inBackground) {
    if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  }
  const [code] = await once(child, 'close').catch((error) => {
    output.push(Buffer.from(`${error.message}\n`));
    return [1];
  });
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(`${Buffer.concat(output)}${name} ${code === 0 ? 'passed' : 'FAILED'} (${seconds} s)`);
  return code === 0;
}

/** Runs every job, one after another, and resolves to the names of those that failed. */
export async function runInTurn(jobs, options) {
  const failed = [];
  for (const job of jobs) {
    if (!(await runJob(job, options))) failed.push(job.name);
  }
  return failed;
}
