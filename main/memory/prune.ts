import { isLink } from '../fs/read';
import { mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { syncFolder } from '../fs/durable';
import { errorMessage } from '../text/refusal';
import { DAY_MS } from '../text/format';
import { outlineOf } from './outline';
import { localDay, type MemoryPlaces } from './places';
import { mayExist, realFile, tryToRead } from './read';
import { MemoryRefusal } from './refusal';
import { withMemoryLock } from './write';

interface Pruning {
  beforeDays?: number;
  dates?: string;
  dryRun?: boolean;
}

interface Preview {
  candidates: { date: string; name: string; bytes: number; entries: number; problem?: string }[];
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
  const { files, problems } = places.dailies(root);
  if (problems[0]) throw new MemoryRefusal('unreadable', problems[0]);
  const notes = files.filter(({ id }) => named?.includes(id) ?? daysOld(id) >= beforeDays);
  if (dryRun) {
    const candidates = notes.map((note) => {
      const { text = '', problem } = tryToRead(note);
      return {
        date: note.id,
        name: basename(note.path),
        bytes: Buffer.byteLength(text),
        entries: outlineOf(text).entries.filter(({ parent }) => !parent).length,
        problem,
      };
    });
    return { candidates };
  }
  if (notes.length === 0) throw new MemoryRefusal('nothing_to_prune', 'No daily note is that old.');

  const archive = realFile(places.inProject(root, 'archive'));
  const result: Outcome = { pruned: [], failed: [], archive };
  for (const note of notes) {
    try {
      await withMemoryLock(places, note, undefined, () => {
        const source = join(realFile(places.inProject(root)), basename(note.path));
        if (isLink(source)) {
          throw new MemoryRefusal('unreadable', `${note.path} is a symbolic link, which moving could break.`);
        }
        mkdirSync(archive, { recursive: true });
        let target = join(archive, `${note.id}.md`);
        for (let count = 1; mayExist(target); count++) target = join(archive, `${note.id}-${count}.md`);
        renameSync(source, target);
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
