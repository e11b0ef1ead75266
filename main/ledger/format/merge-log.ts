import type { Sides } from './conflicts';
import { interleave } from './interleave';
import { timeOfEntry } from './log';

/** An entry runs up to the next one. The title counts as the oldest entry. */
function entriesOf(lines: readonly string[]) {
  const entries: { lines: string[]; at: number }[] = [];
  for (const line of lines) {
    const at = timeOfEntry(line);
    const last = entries.at(-1);
    if (last && at === undefined) last.lines.push(line);
    else entries.push({ lines: [line], at: at ?? 0 });
  }
  return entries;
}

/**
 * Both sides of a log, in time order and each entry once. Entries keep their numbers, even where both sides used the
 * same: to git a renumbered entry is another line, so the next merge with the same branch would bring it in again.
 */
export function mergeLog(sides: Sides): string[] {
  const ours = entriesOf(sides.ours);
  const linesBefore = ours.map((): string[] => []).concat([[]]);
  for (const { entry, before } of interleave(ours, entriesOf(sides.theirs))) linesBefore[before]?.push(...entry.lines);
  return linesBefore.flatMap((arrived, index) => arrived.concat(ours[index]?.lines ?? []));
}
