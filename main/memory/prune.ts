import { isLink } from '../fs/read';
import { mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { syncFolder } from '../fs/durable';
import { reasonOf, refusal } from '../text/refusal';
import { DAY_MS } from '../text/format';
import { outlineOf } from './outline';
import { localDay, type MemoryPlaces } from './places';
import { mayExist, realFile, tryToRead } from './read';
import { withMemoryLock } from './write';
import { inEnglish, type Message } from '../text/message';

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
  failed: { date: string; message: string; reason: Message }[];
  archive: string;
}

/** Moves old daily notes into `archive/`. Unless `dryRun` is false, it only says which. */
export async function prune(
  places: MemoryPlaces,
  root: string,
  { beforeDays = 30, dates, dryRun = true }: Pruning,
  now: number,
): Promise<Preview | Outcome> {
  if (!places.hasProjectMemory(root)) throw refusal('memory.no-folder', { path: places.projectFolder(root) });
  const named = dates?.split(',').map((date) => places.daily(root, date.trim()).id);
  const daysOld = (date: string) => (Date.parse(localDay(now)) - Date.parse(date)) / DAY_MS;
  const { files, problems } = places.dailies(root);
  if (problems[0]) throw refusal('memory.unreadable', { reason: problems[0] });
  const notes = files.filter(({ id }) => named?.includes(id) ?? daysOld(id) >= beforeDays);
  if (dryRun) {
    const candidates = notes.map((note) => {
      const { text = '', problem } = tryToRead(note);
      return {
        date: note.id,
        name: basename(note.path),
        bytes: Buffer.byteLength(text),
        entries: outlineOf(text).entries.filter(({ parent }) => !parent).length,
        problem: problem && inEnglish(problem),
      };
    });
    return { candidates };
  }
  if (notes.length === 0) throw refusal('memory.nothing-to-prune');

  const archive = realFile(places.inProject(root, 'archive'));
  const result: Outcome = { pruned: [], failed: [], archive };
  for (const note of notes) {
    try {
      await withMemoryLock(places, note, undefined, () => {
        const source = join(realFile(places.inProject(root)), basename(note.path));
        if (isLink(source)) {
          throw refusal('memory.note-is-link', { path: note.path });
        }
        mkdirSync(archive, { recursive: true });
        let target = join(archive, `${note.id}.md`);
        for (let count = 1; mayExist(target); count++) target = join(archive, `${note.id}-${count}.md`);
        renameSync(source, target);
        syncFolder(archive);
      });
      result.pruned.push(note.id);
    } catch (error) {
      const reason = reasonOf(error);
      if (reason.id === 'memory.read-only') throw error;
      result.failed.push({ date: note.id, message: inEnglish(reason), reason });
    }
  }
  return result;
}
