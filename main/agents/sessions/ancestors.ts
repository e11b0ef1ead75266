import { readFileSync } from 'node:fs';
import { unlessFailed } from '../../text/refusal';

function parentOf(pid: number): number {
  if (process.platform !== 'linux') {
    // Not imported, because loading it takes milliseconds that every change to a task would spend.
    const { execFileSync } = process.getBuiltinModule('node:child_process');
    return Number(execFileSync('/bin/ps', ['-o', 'ppid=', '-p', String(pid)], { encoding: 'utf8', timeout: 2000 }));
  }
  return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
}

/** The processes that this one descends from, nearest first, as far as the system will tell. */
export function* ancestorPids(): Generator<number> {
  let pid = process.ppid;
  while (pid > 0) {
    yield pid;
    pid = unlessFailed(() => parentOf(pid)) ?? 0;
  }
}
