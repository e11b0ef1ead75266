import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoring, MISSING } from '../fs/errors';

// A hand-off is an item that the owner queued for an agent's next turn: a file named for the item, holding its project.
export const handOffFolder = (home: string) => join(home, 'queue');
const entryOf = (home: string, id: string) => join(handOffFolder(home), Buffer.from(id).toString('hex'));

export function makeHandOffFolder(home: string): void {
  mkdirSync(handOffFolder(home), { recursive: true, mode: 0o700 });
}

export function setHandOff(home: string, id: string, project: string | undefined): void {
  if (project === undefined) return rmSync(entryOf(home, id), { force: true });
  makeHandOffFolder(home);
  writeFileSync(entryOf(home, id), project, { mode: 0o600 });
}

/** The project that an item is queued for, if it is. */
export const handOffProject = (home: string, id: string): string | undefined =>
  pendingHandOffs(home).find((entry) => entry.id === id)?.project;

export function pendingHandOffs(home: string): { id: string; project: string }[] {
  return (ignoring(MISSING, () => readdirSync(handOffFolder(home))) ?? []).map((name) => ({
    id: Buffer.from(name, 'hex').toString(),
    project: ignoring(MISSING, () => readFileSync(join(handOffFolder(home), name), 'utf8')) ?? '',
  }));
}

/** Moves an entry out of the queue, to the path `to`. Of two agents that ask at once, only one gets true. */
export function claimHandOff(home: string, id: string, to: string): boolean {
  const claimed = ignoring(MISSING, () => {
    renameSync(entryOf(home, id), to);
    return true;
  });
  return claimed ?? false;
}
