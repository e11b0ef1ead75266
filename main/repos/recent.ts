import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { fingerprint } from '../fs/digest';
import { readJson, updateJson } from '../fs/json';
import { ignoring, MISSING } from '../fs/errors';
import { repositoryRoot } from '../git/checkout';
import { LANDING_CHOICES } from '../git/landing-requests';

// One value that is not valid must not drop the repository from the list.
const mark = z.catch(z.optional(z.boolean()), undefined);
const time = z.optional(z.number());
/** What the owner has done about one stale row. `dismissedBefore` is what Undo goes back to. */
const setAsideSchema = z.object({ snoozedUntil: time, dismissedAt: time, dismissedBefore: time });
/** A plan or item of another tool that is kept out of the Inbox, for as long as its wait has this mark. */
const dismissedWaitSchema = z.object({ ref: z.string(), mark: z.string() });
const recordSchema = z.looseObject({
  root: z.string(),
  addedAt: z.catch(z.number(), 0),
  pinned: mark,
  muted: mark,
  snoozedUntil: z.catch(z.optional(z.number()), undefined),
  /** By a stale row's id. */
  setAside: z.catch(z.optional(z.record(z.string(), setAsideSchema)), undefined),
  dismissedWaits: z.catch(z.optional(z.array(dismissedWaitSchema)), undefined),
  /** What Accept asks of the agent. */
  land: z.catch(z.optional(z.enum(LANDING_CHOICES)), undefined),
  /** Kept as a record, so that an agent working there does not bring it back. */
  removed: mark,
});

export type SetAside = z.infer<typeof setAsideSchema>;
export type DismissedWait = z.infer<typeof dismissedWaitSchema>;
export type RepoRecord = z.infer<typeof recordSchema>;
export type RepoPreferences = Partial<
  Pick<RepoRecord, 'pinned' | 'muted' | 'snoozedUntil' | 'setAside' | 'dismissedWaits' | 'land' | 'removed'>
>;

/** The list has many writers, so it is one small file per repository. */
export const recentFolder = (home: string): string => join(home, 'repos');
const recordFile = (home: string, root: string) => join(recentFolder(home), `${fingerprint(root)}.json`);

/** With those that the owner removed. */
export function listRecords(home: string): RepoRecord[] {
  const names = ignoring(MISSING, () => readdirSync(recentFolder(home))) ?? [];
  return names
    .filter((name) => /^\w+\.json$/.test(name))
    .flatMap((name) => readJson(join(recentFolder(home), name), recordSchema) ?? []);
}

export const listRecent = (home: string): RepoRecord[] => listRecords(home).filter((record) => !record.removed);

/** For a repository that is gone for good. */
export function deleteRecord(home: string, root: string): void {
  rmSync(recordFile(home, root), { force: true });
}

export function isRemoved(home: string, root: string): boolean {
  return readJson(recordFile(home, root), recordSchema)?.removed ?? false;
}

/** Lists a repository if it is not listed yet, and changes its preferences. */
export async function saveRecent(home: string, root: string, change: RepoPreferences, waitMs?: number): Promise<void> {
  mkdirSync(recentFolder(home), { recursive: true, mode: 0o700 });
  await updateJson(
    recordFile(home, root),
    recordSchema,
    (record) => ({ root, addedAt: Date.now(), ...record, ...change }),
    {
      waitMs,
    },
  );
}

/** Notes that a ledger was used. It never fails and never waits, because the ledger operation matters more. */
export async function rememberUse(home: string, folder: string): Promise<void> {
  try {
    const root = repositoryRoot(folder);
    // A damaged record names no repository, so it is made again like a missing one.
    if (!readJson(recordFile(home, root), recordSchema)) await saveRecent(home, root, {}, 0);
  } catch {
    // A sandboxed agent cannot write outside its repository.
  }
}
