import { basename } from 'node:path';
import { splitLines } from '../text/lines';
import { shorten } from '../text/text';
import { passesEitherWay } from './escapes';
import type { Listing } from './places';
import { tryToRead } from './read';
import { distinctMessages } from '../text/message';

/** `unreadable` says which files and folders could not be searched, and why. */
export function searchMemory({ files, problems }: Listing, matches: (line: string) => boolean, limit: number) {
  const hits: { id: string; file: string; path: string; line: number; text: string; source: string }[] = [];
  const unreadable = [...problems];
  let searched = 0;
  for (const file of files) {
    if (hits.length > limit) break;
    const { text, problem } = tryToRead(file);
    if (problem) unreadable.push(problem);
    if (text === undefined) continue;
    searched++;
    for (const [index, line] of passesEitherWay(text, matches) ? splitLines(text).entries() : []) {
      if (hits.length > limit || !passesEitherWay(line, matches)) continue;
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
  return {
    hits: hits.slice(0, limit),
    files: searched,
    truncated: hits.length > limit,
    unreadable: distinctMessages(unreadable),
  };
}
