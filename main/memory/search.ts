import { basename } from 'node:path';
import { splitLines } from '../files/lines';
import { unlessFailed } from '../files/refusal';
import { shorten } from '../files/text';
import { type MemoryFile, readMemory } from './places';

/** For what looks at many files: one that cannot be read hides no other. */
export function readOrSkip(file: MemoryFile): string | undefined {
  return unlessFailed(() => readMemory(file));
}

export function searchMemory(files: MemoryFile[], matches: (line: string) => boolean, limit: number) {
  const hits: { id: string; file: string; path: string; line: number; text: string; source: string }[] = [];
  let searched = 0;
  for (const file of files) {
    const text = hits.length > limit ? undefined : readOrSkip(file);
    if (text === undefined) continue;
    searched++;
    for (const [index, line] of matches(text) ? splitLines(text).entries() : []) {
      if (hits.length > limit || !matches(line)) continue;
      hits.push({
        id: file.id,
        file: basename(file.path),
        path: file.path,
        line: index + 1,
        text: shorten(line.trim(), 400),
        source: text,
      });
    }
  }
  return { hits: hits.slice(0, limit), files: searched, truncated: hits.length > limit };
}
