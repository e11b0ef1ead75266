import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { unlessFailed } from '../../text/refusal';

/** Shells, and programs that only run another. Each lasts for one command of an agent. */
const GO_BETWEEN = /^-?((ba|da|z|k|c|tc|fi|a)?sh|pwsh|env|timeout|time|nice|nohup|xargs|sudo|npx|npm( .*)?)$/;

function describe(pid: number): { name: string; parent: number } {
  if (process.platform !== 'linux') {
    // Not imported, because loading it takes milliseconds that every change to a task would spend.
    const { execFileSync } = process.getBuiltinModule('node:child_process');
    const line = execFileSync('/bin/ps', ['-o', 'ppid=,comm=', '-p', String(pid)], { encoding: 'utf8', timeout: 2000 });
    const [, parent, path = ''] = /(\d+)\s+(.*)/.exec(line) ?? [];
    return { name: basename(path.trim()), parent: Number(parent) };
  }
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return { name: /^Name:\s*(.*)/m.exec(status)?.[1] ?? '', parent: Number(/^PPid:\s*(\d+)/m.exec(status)?.[1]) };
}

/** The processes that this one descends from, nearest first, as far as the system will tell. */
export function* ancestorPids(): Generator<number> {
  let pid = process.ppid;
  while (pid > 0) {
    yield pid;
    pid = unlessFailed(() => describe(pid).parent) ?? 0;
  }
}

/** This process if it is no shell, or else the nearest above it that is none. Undefined where the system will not tell. */
export function programAtOrAbove(pid: number): number | undefined {
  const found = pid > 1 ? unlessFailed(() => describe(pid)) : undefined;
  if (!found) return undefined;
  return GO_BETWEEN.test(found.name) ? programAtOrAbove(found.parent) : pid;
}

/** The program that ran this command: the nearest process above it that is no shell. */
export function callingProgram(): number {
  let topmost = process.ppid;
  for (const pid of ancestorPids()) {
    // A script that has outlived its parent belongs to the system's first process, which never ends.
    if (pid === 1) break;
    if (!GO_BETWEEN.test(unlessFailed(() => describe(pid).name) ?? '')) return pid;
    topmost = pid;
  }
  return topmost;
}
