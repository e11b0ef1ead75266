import { mkdirSync, readdirSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoring, MISSING } from '../fs/errors';

// Items queued for an agent's next turn: one file each, named for the item and holding its project.
const queueFolder = (home: string) => join(home, 'queue');
const entryOf = (home: string, id: string) => join(queueFolder(home), Buffer.from(id).toString('hex'));

export function setQueued(home: string, id: string, project: string | undefined): void {
  if (project === undefined) return rmSync(entryOf(home, id), { force: true });
  mkdirSync(queueFolder(home), { recursive: true, mode: 0o700 });
  writeFileSync(entryOf(home, id), project);
}

/** The project that an item is queued for, if it is. */
export const queuedFor = (home: string, id: string): string | undefined =>
  queued(home).find((entry) => entry.id === id)?.project;

export function queued(home: string): { id: string; project: string }[] {
  return (ignoring(MISSING, () => readdirSync(queueFolder(home))) ?? []).map((name) => ({
    id: Buffer.from(name, 'hex').toString(),
    project: ignoring(MISSING, () => readFileSync(join(queueFolder(home), name), 'utf8')) ?? '',
  }));
}

/** Of two agents that ask at once, only one gets true. */
export function takeQueued(home: string, id: string): boolean {
  return ignoring(MISSING, () => (unlinkSync(entryOf(home, id)), true)) ?? false;
}
