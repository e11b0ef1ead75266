import { diffArrays } from 'diff';

/** The time that a diff takes grows with the square of this. */
const MAX_EDITS = 2000;

/** Lines without their ends. `latin1` keeps every byte apart, for comparing a file that is not UTF-8. */
export function linesOf(content: Buffer | undefined, encoding: 'utf8' | 'latin1' = 'utf8'): string[] {
  const lines = (content?.toString(encoding) ?? '').split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export const linesWithEnds = (content: Buffer | undefined, encoding: 'utf8' | 'latin1' = 'utf8'): string[] =>
  content?.toString(encoding).match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Git's own test. */
export const isBinary = (content: Buffer | undefined): boolean => content?.subarray(0, 8000).includes(0) ?? false;

/** Line numbers, which count from 1: `removed` in the earlier text and `added` in the later. */
export interface ChangedLines {
  removed: number[];
  added: number[];
}

/** The lines that the other side also has somewhere. No other line can be unchanged, so the diff need not see them. */
function candidates(lines: string[], other: string[]) {
  const known = new Set(other);
  return lines.flatMap((text, index) => (known.has(text) ? { text, number: index + 1 } : []));
}

/** For each line that stays, its number in `now` by its number in `old`. Undefined where they differ too much to tell. */
export function keptLines(old: string[], now: string[]): Map<number, number> | undefined {
  const left = candidates(old, now);
  const right = candidates(now, old);
  const texts = (side: typeof left) => side.map(({ text }) => text);
  const parts = diffArrays(texts(left), texts(right), { maxEditLength: MAX_EDITS });
  if (!parts) return undefined;
  const kept = new Map<number, number>();
  let leftAt = 0;
  let rightAt = 0;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) {
      for (const [offset, { number }] of left.slice(leftAt, leftAt + count).entries()) {
        kept.set(number, right[rightAt + offset]?.number ?? 0);
      }
    }
    if (!added) leftAt += count;
    if (!removed) rightAt += count;
  }
  return kept;
}

export function changedLines(before: Buffer | undefined, after: Buffer | undefined): ChangedLines {
  const old = linesOf(before, 'latin1');
  const now = linesOf(after, 'latin1');
  const kept = keptLines(old, now);
  const others = (lines: string[], numbers: Set<number>) =>
    lines.flatMap((_, index) => (numbers.has(index + 1) ? [] : index + 1));
  return { removed: others(old, new Set(kept?.keys())), added: others(now, new Set(kept?.values())) };
}
