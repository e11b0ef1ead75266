import { readdirSync, readFileSync } from 'node:fs';

/** Empty for a process that has ended, or is not ours to read. */
function readOf(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const everyProcess = () => readdirSync('/proc').filter((name) => /^\d+$/.test(name));
const statusOf = (pid, name) => new RegExp(`^${name}:\\t(.*)`, 'm').exec(readOf(pid, 'status'))?.[1];

/** Those whose arguments or environment name a folder. */
export const processesOf = (folder) =>
  everyProcess().filter((pid) => ['cmdline', 'environ'].some((file) => readOf(pid, file).includes(folder)));

/** A renderer keeps the arguments of the process it was forked from, so it is known by its compositor thread. */
export function renderersOf(folder) {
  const family = new Set(processesOf(folder));
  for (const parent of family) {
    for (const pid of everyProcess()) if (statusOf(pid, 'PPid') === parent) family.add(pid);
  }
  const threadsOf = (pid) => readdirSync(`/proc/${pid}/task`).map((id) => readOf(pid, `task/${id}/comm`).trim());
  return [...family].filter((pid) => statusOf(pid, 'Pid') && threadsOf(pid).includes('Compositor'));
}

/** Chromium's sandbox gives a process a namespace of its own, and with it one more id, and filters its system calls. */
export function isSandboxed(pid) {
  const countIds = (of) => statusOf(of, 'NSpid').split('\t').length;
  return countIds(pid) > countIds('self') && statusOf(pid, 'Seccomp') === '2';
}
