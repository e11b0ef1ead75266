export interface TimedEntry {
  lines: readonly string[];
  at: number;
}

const keyOf = ({ lines }: TimedEntry) => lines.join('\n').trimEnd();

/**
 * Joins two lists that grew from the same start. Gives the entries that only `theirs` has, each with the index in `ours`
 * that it goes before. Each list keeps its own order, and times decide between the two.
 */
export function interleave<Entry extends TimedEntry>(
  ours: readonly Entry[],
  theirs: readonly Entry[],
): { entry: Entry; before: number }[] {
  const unmatched = new Map(ours.map((entry): [string, number[]] => [keyOf(entry), []]));
  for (const [index, entry] of ours.entries()) unmatched.get(keyOf(entry))?.push(index);
  const matches = theirs.map((entry) => unmatched.get(keyOf(entry))?.shift());
  const shared = new Set(matches);
  let next = 0;
  return theirs.flatMap((entry, index) => {
    const match = matches[index];
    if (match !== undefined) {
      next = Math.max(next, match + 1);
      return [];
    }
    while (next < ours.length && !shared.has(next) && (ours[next]?.at ?? 0) <= entry.at) next++;
    return { entry, before: next };
  });
}
