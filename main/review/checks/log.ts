// The checks that sessions ran in a repository: a file for each week, which hooks append to without a lock.
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { MEGABYTE } from '../../fs/limits';
import { realPath } from '../../fs/paths';
import { namesIn, readBytes } from '../../fs/read';
import { checkoutOf } from '../../git/checkout';
import { DAY_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import type { FoundCheck } from './command';

const WEEK_MS = 7 * DAY_MS;
const WEEKS_KEPT = 5;
const READ_BYTES = 2 * MEGABYTE;

/** One shell command that holds checks. */
export interface Run {
  /** The host's id for the call, or else the command's fingerprint. */
  call: string;
  /** Empty for the main agent. */
  subagent?: string;
  beganAt: number;
  /** The tasks that the session had in `doing`. */
  tasks: string[];
  checks: (FoundCheck & { editsAfterwards: boolean })[];
}

export type Entry = { session: string; at: number } & (
  | ({ kind: 'ran'; exitCode: number | undefined } & Run)
  | { kind: 'edited'; tasks: string[] }
  /** `isNew` says that the task was added just now, so that whatever its slug named before is another task. */
  | { kind: 'took-up'; slug: string; isNew: boolean }
);

const folderIn = (home: string) => join(home, 'checks');
const weekOf = (time: number) => Math.floor(time / WEEK_MS);
const isExpired = (name: string, now: number) => !(Number(name.split('.')[1]) > weekOf(now) - WEEKS_KEPT);

/** The same for a ledger in each of its repository's worktrees. */
function keyOf(root: string): string {
  const real = realPath(root);
  const checkout = checkoutOf(real);
  return fingerprint(checkout ? join(realPath(checkout.commonFolder), relative(checkout.top, real)) : real);
}

export function appendEntry(home: string, root: string, entry: Entry): void {
  mkdirSync(folderIn(home), { recursive: true, mode: 0o700 });
  const file = join(folderIn(home), `${keyOf(root)}.${weekOf(entry.at)}.jsonl`);
  // It starts on a line of its own even if the last one was cut short.
  appendFileSync(file, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
}

/** Oldest first. A line that was cut short costs one entry. */
export function readEntries(home: string, root: string, now: number): Entry[] {
  const key = keyOf(root);
  const names = namesIn(folderIn(home)).filter((name) => name.startsWith(key) && !isExpired(name, now));
  return names.sort().flatMap((name) => {
    const bytes = unlessFailed(() => readBytes(join(folderIn(home), name), Infinity, READ_BYTES));
    const lines = bytes?.toString().split('\n').filter(Boolean) ?? [];
    return lines.flatMap((line) => unlessFailed(() => JSON.parse(line) as Entry | null) ?? []);
  });
}

export function deleteExpiredChecks(home: string, now: number): void {
  const expired = namesIn(folderIn(home)).filter((name) => isExpired(name, now));
  for (const name of expired) rmSync(join(folderIn(home), name), { force: true });
}

export function deleteChecks(home: string, root: string): void {
  const key = keyOf(root);
  const own = namesIn(folderIn(home)).filter((name) => name.startsWith(key));
  for (const name of own) rmSync(join(folderIn(home), name), { force: true });
}
