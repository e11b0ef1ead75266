import { fingerprint } from '../../fs/digest';
import type { Store } from '../store/store';

/** A version of a file, as the fingerprint of each line. */
export type Prints = readonly string[];

/** Git may convert line ends and an editor may add a byte order mark, so neither is part of a line. */
export function printsOf(lines: readonly string[]): Prints {
  return lines.map((line) => fingerprint(line.replace(/^\uFEFF|\r?\n?$/g, '')));
}

/** As for git, only a line feed ends a line. */
export function printsOfText(text: string): Prints {
  const lines = text.split('\n');
  return printsOf(lines.at(-1) === '' ? lines.slice(0, -1) : lines);
}

/** Stands for a version with no lines, such as the one before each new file. */
const NO_LINES = 'none';

export function storePrints(store: Store, prints: Prints): string | undefined {
  return prints.length === 0 ? NO_LINES : store.put(prints.join(' '));
}

export function storedPrints(store: Store, hash: string | undefined): Prints | undefined {
  if (hash === NO_LINES) return [];
  return hash === undefined ? undefined : store.get(hash)?.toString().split(' ');
}

export function countsOf(prints: Prints): Map<string, number> {
  const counts = new Map<string, number>();
  for (const print of prints) counts.set(print, (counts.get(print) ?? 0) + 1);
  return counts;
}
