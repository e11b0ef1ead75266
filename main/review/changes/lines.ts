import { applyPatch, diffArrays, structuredPatch } from 'diff';

/** The time that a diff takes grows with the square of this. */
const MAX_EDITS = 2000;

/** Lines without their ends. `latin1` keeps every byte apart, for comparing a file that is not UTF-8. */
export function linesOf(content: Buffer | undefined, encoding: 'utf8' | 'latin1' = 'utf8'): string[] {
  const lines = (content?.toString(encoding) ?? '').split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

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

export function changedLines(before: Buffer | undefined, after: Buffer | undefined): ChangedLines {
  const old = linesOf(before, 'latin1');
  const now = linesOf(after, 'latin1');
  const left = candidates(old, now);
  const right = candidates(now, old);
  const texts = (side: typeof left) => side.map(({ text }) => text);
  const parts = diffArrays(texts(left), texts(right), { maxEditLength: MAX_EDITS }) ?? [];
  const keptBefore = new Set<number>();
  const keptAfter = new Set<number>();
  let leftAt = 0;
  let rightAt = 0;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) {
      for (const { number } of left.slice(leftAt, leftAt + count)) keptBefore.add(number);
      for (const { number } of right.slice(rightAt, rightAt + count)) keptAfter.add(number);
    }
    if (!added) leftAt += count;
    if (!removed) rightAt += count;
  }
  const others = (lines: string[], kept: Set<number>) =>
    lines.flatMap((_, index) => (kept.has(index + 1) ? [] : index + 1));
  return { removed: others(old, keptBefore), added: others(now, keptAfter) };
}

/** Makes in `target` the change that leads from `before` to `after`. Undefined where it conflicts. */
export function replay(target: Buffer, before: Buffer, after: Buffer): Buffer | undefined {
  const [text = '', from = '', to = ''] = [target, before, after].map((content) => content.toString('latin1'));
  // More context finds the right place more surely, and less gets past the target's own changes nearby.
  for (const context of [3, 1]) {
    const patch = structuredPatch('', '', from, to, '', '', { context, maxEditLength: MAX_EDITS });
    const merged = patch ? applyPatch(text, patch) : false;
    if (merged !== false) return Buffer.from(merged, 'latin1');
  }
  return undefined;
}
