import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolder, writeSynced } from '../fs/durable';
import { splitLines } from '../text/lines';
import { namesIn } from '../fs/read';
import { reasonOf, refusal, unlessFailed } from '../text/refusal';
import type { MemoryPlaces } from './places';
import { type MemoryFile, readMemory } from './read';

const RECENT_KEPT = 20;

/** The original plugin's name for a file's lock and backups. */
export function keyOf({ path }: MemoryFile): string {
  const spelled = process.platform === 'win32' ? path.replaceAll('/', '\\').toLowerCase() : path;
  return createHash('sha1').update(spelled).digest('hex').slice(0, 16);
}

/**
 * `recent` is shared with the original plugin, and both programs keep only the newest there. A version that a write
 * took text from may be that text's only copy, so it is also put in `replaced`, which nothing clears.
 */
function foldersOf({ stateFolder }: MemoryPlaces, file: MemoryFile) {
  return { recent: join(stateFolder, 'backups', keyOf(file)), replaced: join(stateFolder, 'replaced', keyOf(file)) };
}

function listed(folders: string[]) {
  const found = folders.flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const stats = name.endsWith('.md') && unlessFailed(() => statSync(join(folder, name)));
      return stats ? { name, bytes: stats.size, mtime: stats.mtimeMs } : [];
    }),
  );
  const byName = new Map(found.map((revision) => [revision.name, revision]));
  return [...byName.values()].sort((a, b) => b.mtime - a.mtime || (a.name < b.name ? 1 : -1));
}

/** Newest first. */
export const revisionsOf = (places: MemoryPlaces, file: MemoryFile) => listed(Object.values(foldersOf(places, file)));

export function readBackup(places: MemoryPlaces, file: MemoryFile, name: string): string {
  for (const folder of Object.values(foldersOf(places, file))) {
    const text = namesIn(folder).includes(name) ? readMemory({ path: join(folder, name) }) : undefined;
    if (text !== undefined) return text;
  }
  throw refusal('memory.no-backup', { name });
}

function onlyAdds(before: string, after: string): boolean {
  const old = splitLines(before);
  let found = 0;
  for (const line of splitLines(after)) {
    if (line === old[found]) found++;
  }
  return found === old.length;
}

/** Keeps the text that is about to be replaced, and returns the backup's name. */
export function backUp(places: MemoryPlaces, file: MemoryFile, before: string, after: string, now: number): string {
  const { recent, replaced } = foldersOf(places, file);
  const name = `${new Date(now).toISOString().replace(/[:.]/g, '-')}-${randomUUID().slice(0, 8)}.md`;
  const folders = onlyAdds(before, after) ? [recent] : [recent, replaced];
  try {
    for (const folder of folders) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeSynced(join(folder, name), before, 0o600);
      syncFolder(folder);
    }
  } catch (error) {
    for (const folder of folders) unlessFailed(() => rmSync(join(folder, name)));
    throw refusal('memory.backup-failed', { reason: reasonOf(error) });
  }
  for (const old of listed([recent]).slice(RECENT_KEPT)) {
    if (old.name !== name) rmSync(join(recent, old.name), { force: true });
  }
  return name;
}

export function deleteBackups(places: MemoryPlaces, file: MemoryFile): void {
  for (const folder of Object.values(foldersOf(places, file))) rmSync(folder, { recursive: true, force: true });
}
