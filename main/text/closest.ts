import { distance } from 'fastest-levenshtein';

/** The candidate that somebody who typed `word` probably meant. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  let best: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(word, candidate);
    if (edits < fewestEdits && edits < word.length) {
      best = candidate;
      fewestEdits = edits;
    }
  }
  return best ?? (word.length > 2 ? candidates.find((candidate) => candidate.includes(word)) : undefined);
}
