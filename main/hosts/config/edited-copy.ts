import { basename, join } from 'node:path';
import { digest } from '../../fs/digest';
import type { JsonEntry } from '../../text/json-edit';
import { unlessFailed } from '../../text/refusal';
import { readUserFile } from '../../fs/user-file';
import { type Addition, type ConfigFile, nothingAdded } from './config-file';
import type { FileChange } from './replace-all';

const wordsOf = (text: string) => text.match(/[^\s,:={}[\]]+/g) ?? [];

/** Whether `text` has a word more often than `other` has. Order and layout, which hosts rewrite, do not count. */
function saysMoreThan(text: string, other: string): boolean {
  const spare = new Map<string, number>();
  for (const word of wordsOf(other)) spare.set(word, (spare.get(word) ?? 0) + 1);
  for (const word of wordsOf(text)) spare.set(word, (spare.get(word) ?? 0) - 1);
  return [...spare.values()].some((count) => count < 0);
}

/** The entries that an earlier version wrote, and this one would not. Their words are not the user's. */
function writtenEarlier(known: Addition, current: Addition): string {
  const textOf = ({ path, value }: JsonEntry) => JSON.stringify([path, value]);
  const wanted = current.entries.map(textOf);
  const earlier = known.entries.filter((entry) => !wanted.includes(textOf(entry)));
  return JSON.stringify(earlier.map(({ value }) => value));
}

/**
 * What the user wrote inside our entries cannot stay without them: a host refuses a server that has no command. So a
 * change that takes out more than connecting afresh would put back comes with a copy of the file as it was.
 */
export function copyIfEdited(config: ConfigFile, change: FileChange, known: Addition, home: string): FileChange[] {
  const { file, before, after } = change;
  if (before === undefined || !saysMoreThan(before, after ?? '')) return [];
  const afresh = unlessFailed(() => config.connect(config.disconnect(before, known), nothingAdded(file)));
  if (afresh && !saysMoreThan(before, afresh.text + writtenEarlier(known, afresh.addition))) return [];
  // Named by its content, so that the preview names the same file and no earlier copy is replaced.
  const copy = join(home, 'copies', `${digest(before)}-${basename(file)}`);
  return [{ file: copy, before: readUserFile(copy), after: before }];
}
