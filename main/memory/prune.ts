import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { syncFolder } from '../files/durable';
import { errorMessage } from '../files/refusal';
import { DAY_MS } from '../ledger/format/dates';
import { outlineOf } from './outline';
import { localDay, type MemoryPlaces, realFile } from './places';
import { MemoryRefusal } from './refusal';
import { readOrSkip } from './search';
import { withMemoryLock } from './write';

interface Pruning {
  beforeDays?: number;
  dates?: string;
  dryRun?: boolean;
}

interface Preview {
  candidates: { date: string; name: string; bytes: number; entries: number }[];
}

interface Outcome {
  pruned: string[];
  failed: { date: string; message: string }[];
  archive: string;
}

/** Moves old daily notes into `archive/`. Unless `dryRun` is false, it only says which. */
export async function prune(
  places: MemoryPlaces,
  root: string,
  { beforeDays = 30, dates, dryRun = true }: Pruning,
  now: number,
): Promise<Preview | Outcome> {
  if (!places.hasProjectMemory(root))
    throw new MemoryRefusal('no_store', `${places.projectFolder(root)} does not exist.`);
  const named = dates?.split(',').map((date) => places.daily(root, date.trim()).id);
  const daysOld = (date: string) => (Date.parse(localDay(now)) - Date.parse(date)) / DAY_MS;
  const notes = places.dailies(root).filter(({ id }) => named?.includes(id) ?? daysOld(id) >= beforeDays);
  if (dryRun) {
    const candidates = notes.map((note) => {
      const text = readOrSkip(note) ?? '';
      return {
        date: note.id,
        name: basename(note.path),
        bytes: Buffer.byteLength(text),
        entries: outlineOf(text).entries.length,
      };
    });
    return { candidates };
  }
  if (notes.length === 0) throw new MemoryRefusal('nothing_to_prune', 'No daily note is that old.');

  const archive = realFile({ path: join(places.projectFolder(root), 'archive'), within: root });
  const result: Outcome = { pruned: [], failed: [], archive };
  for (const note of notes) {
    try {
      await withMemoryLock(places, note, undefined, () => {
        mkdirSync(archive, { recursive: true });
        let target = join(archive, `${note.id}.md`);
        for (let count = 1; existsSync(target); count++) target = join(archive, `${note.id}-${count}.md`);
        renameSync(note.path, target);
        syncFolder(archive);
      });
      result.pruned.push(note.id);
    } catch (error) {
      if (error instanceof MemoryRefusal && error.code === 'read_only') throw error;
      result.failed.push({ date: note.id, message: errorMessage(error) });
    }
  }
  return result;
}
