import { lstatSync, rmSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MEGABYTE } from '../../fs/limits';
import { namesIn, readBytes } from '../../fs/read';
import { openGit } from '../../git/runner';
import { DAY_MS, HOUR_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import { groupBy } from '../edits/group-by';
import { checkoutsFolder, type Edit, EditLog, EDITS_KEPT_MS, entriesIn } from '../edits/log';
import { prunedFile } from './pruning-due';
import { type Hold, Store, storesFolder, writePrivate } from './store';

/** For one repository. */
const MAX_STORE_BYTES = 512 * MEGABYTE;
const UNUSED_STORE_KEPT_MS = 180 * DAY_MS;
const PUT_GRACE_MS = 10 * 60_000;

interface StoredFile {
  path: string;
  size: number;
  at: number;
}

/** A file that names contents: a hold, or a day of edits. */
interface Keeper extends StoredFile {
  hashes: string[];
}

function filesIn(folder: string): StoredFile[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? { path, size: stats.size, at: stats.mtimeMs } : [];
  });
}

const remove = (path: string) => rmSync(path, { recursive: true, force: true });
const newestFirst = <File extends StoredFile>(files: File[]) => files.toSorted((a, b) => b.at - a.at);

/** Returns those that are left. */
function removeOlder(folder: string, time: number): StoredFile[] {
  const files = filesIn(folder);
  for (const { path } of files.filter(({ at }) => at < time)) remove(path);
  return files.filter(({ at }) => at >= time);
}

function pruneHolds(store: Store, now: number): Keeper[] {
  return filesIn(store.holdsFolder).flatMap((file) => {
    const hold = unlessFailed(() => JSON.parse(String(readBytes(file.path, 64 * MEGABYTE))) as Hold);
    if (hold && (hold.until ?? now) >= now) return { ...file, hashes: hold.hashes };
    // One that cannot be read may still be being written.
    if (hold ?? file.at < now - DAY_MS) remove(file.path);
    return [];
  });
}

/** A hook has no time to ask git, so the fingerprints of an ignored file's lines are let go here. */
async function ofIgnoredFiles(edits: Edit[]): Promise<Set<Edit>> {
  const ignored: Edit[][] = [];
  for (const [top, inCheckout] of groupBy(edits, (edit) => edit.top)) {
    const input = [...new Set(inCheckout.map(({ path }) => `./${path}\0`))].join('');
    const git = await openGit(top);
    const answer = await git?.(['check-ignore', '-z', '--stdin'], { input });
    const paths = new Set(answer?.output.split('\0'));
    ignored.push(inCheckout.filter(({ path }) => paths.has(`./${path}`)));
  }
  return new Set(ignored.flat());
}

async function pruneEdits(log: EditLog, now: number, lastPrunedAt: number): Promise<Keeper[]> {
  removeOlder(log.pendingFolder, now - HOUR_MS);
  removeOlder(log.presenceFolder, now - EDITS_KEPT_MS);
  const days = removeOlder(log.daysFolder, now - EDITS_KEPT_MS).map((file) => {
    return { file, edits: entriesIn(file.path).filter((entry) => entry.kind === 'edit') };
  });
  const recent = days.flatMap(({ edits }) => edits).filter(({ at }) => at >= lastPrunedAt - 2 * HOUR_MS);
  const ignored = await ofIgnoredFiles(recent);
  return days.map(({ file, edits }) => {
    const wanted = edits.filter((edit) => !ignored.has(edit));
    return { ...file, hashes: wanted.flatMap(({ before, after }) => (before && after ? [before, after] : [])) };
  });
}

async function pruneStore(store: Store, now: number, lastPrunedAt: number, maxBytes: number): Promise<void> {
  const logs = filesIn(checkoutsFolder(store)).map(({ path }) => new EditLog(store, path));
  const days = (await Promise.all(logs.map((log) => pruneEdits(log, now, lastPrunedAt)))).flat();
  const contents = filesIn(store.contentsFolder);
  const sizes = new Map(contents.map(({ path, size }) => [basename(path), size]));
  const kept = new Set<string>();
  let total = 0;
  // Without its edits a line is only `unknown`, so they give way to rounds.
  for (const { path, size, hashes } of [...newestFirst(pruneHolds(store, now)), ...newestFirst(days)]) {
    const more = [...new Set(hashes)].filter((hash) => !kept.has(hash));
    const needed = more.reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), size);
    if (total + needed > maxBytes) {
      remove(path);
      continue;
    }
    total += needed;
    for (const hash of more) kept.add(hash);
  }
  for (const { path } of contents.filter((file) => !kept.has(basename(file.path)))) {
    // Another process may have put it just now, and be about to name it.
    if ((lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now) < now - PUT_GRACE_MS) remove(path);
  }
}

function lastUseOf(store: Store): number {
  const logs = filesIn(checkoutsFolder(store)).flatMap(({ path }) => filesIn(new EditLog(store, path).presenceFolder));
  return [...filesIn(store.folder), ...logs].reduce((latest, { at }) => Math.max(latest, at), 0);
}

/** Deletes what has expired, what nothing names, and then the oldest of what does not fit. */
export async function pruneStores(home: string, now: number, maxBytes = MAX_STORE_BYTES): Promise<void> {
  const stamp = prunedFile(home);
  const lastPrunedAt = lstatSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  writePrivate(stamp, '');
  utimesSync(stamp, new Date(now), new Date(now));
  for (const { path } of filesIn(storesFolder(home)).filter((file) => file.path !== stamp)) {
    const store = new Store(path);
    if (lastUseOf(store) < now - UNUSED_STORE_KEPT_MS) remove(path);
    else await pruneStore(store, now, lastPrunedAt, maxBytes);
  }
}
