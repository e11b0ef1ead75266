// What Ledgerbar's home keeps of accepted work. Reading it runs no git and opens no task.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { namesIn } from '../../fs/read';
import type { Workplace } from '../../git/workplace';
import { KEPT_MS, readRecord } from '../rounds/task-store';
import { replacePrivate } from '../store/store';
import type { LandingRequest } from '../../git/landing-requests';

export interface Accepted extends Workplace {
  /** The repository, as it is listed. */
  repo: string;
  /** The checkout whose ledger holds the task's file. */
  root: string;
  slug: string;
  label: string;
  acceptedAt: number;
  startCommit: string | undefined;
  /** The session that was on the task. */
  session: string | undefined;
}

/** What has happened since. Each is a file of its own, so that no writer undoes another's, and none needs a lock. */
interface Marks {
  /** When its changes were first seen in the default branch. */
  landedAt: number;
  dismissedAt: number;
  asked: { request: LandingRequest; at: number };
  /** The default branch's commits when it was last found not to have landed. */
  checkedTips: string;
}

export type Landing = Accepted & Partial<Marks> & { id: string };

const MARKS = ['landedAt', 'dismissedAt', 'asked', 'checkedTips'] as const;

export const landingsFolder = (home: string): string => join(home, 'landings');

const taskId = (repo: string, slug: string) => fingerprint(`${repo}\0${slug}`);

function removeFiles(home: string, prefix: string): void {
  const folder = landingsFolder(home);
  for (const name of namesIn(folder).filter((each) => each.startsWith(prefix))) {
    rmSync(join(folder, name), { force: true });
  }
}

function readAll(home: string, prefix = ''): Landing[] {
  const folder = landingsFolder(home);
  const names = new Set(namesIn(folder));
  const records = [...names].filter((name) => name.startsWith(prefix) && name.endsWith('.json'));
  return records.flatMap((name) => {
    const accepted = readRecord(join(folder, name)) as Accepted | undefined;
    if (!accepted) return [];
    const id = name.slice(0, -'.json'.length);
    const present = MARKS.filter((mark) => names.has(`${id}.${mark}`));
    const marks = present.map((mark) => [mark, readRecord(join(folder, `${id}.${mark}`))]);
    return { ...accepted, ...(Object.fromEntries(marks) as Partial<Marks>), id };
  });
}

/** It lasts as long as the round that it is judged by. */
const hasExpired = ({ acceptedAt }: Landing, now: number) => acceptedAt + KEPT_MS.closed < now;

/** All accepted work, landed or not, oldest first. */
export function readLandings(home: string, now: number): Landing[] {
  return readAll(home)
    .filter((landing) => !hasExpired(landing, now))
    .sort((a, b) => a.acceptedAt - b.acceptedAt);
}

export const landingOf = (home: string, repo: string, slug: string): Landing | undefined =>
  readAll(home, taskId(repo, slug))[0];

export const isAwaited = ({ landedAt, dismissedAt }: Landing): boolean =>
  landedAt === undefined && dismissedAt === undefined;

export function forgetLanding(home: string, repo: string, slug: string): void {
  removeFiles(home, taskId(repo, slug));
}

export function recordAccepted(home: string, accepted: Accepted): void {
  const { repo, slug, acceptedAt } = accepted;
  for (const { id } of readAll(home).filter((landing) => hasExpired(landing, acceptedAt))) removeFiles(home, id);
  // With the time in its name, a mark that is still being written for an earlier acceptance cannot pass for this one's.
  replacePrivate(join(landingsFolder(home), `${taskId(repo, slug)}-${acceptedAt}.json`), JSON.stringify(accepted));
}

/** Undefined takes the mark away. */
export function setMark<Name extends keyof Marks>(
  home: string,
  { id }: Landing,
  name: Name,
  value: Marks[Name] | undefined,
): void {
  const path = join(landingsFolder(home), `${id}.${name}`);
  if (value === undefined) rmSync(path, { force: true });
  else replacePrivate(path, JSON.stringify(value));
}
