import { splitLines, usualLineEnd } from '../text/lines';

/** A line of the result: the index of a line that stays, or the text of a new one. */
export type ResultLine = number | string;

/** Lines that stay keep their own endings. A byte order mark and a missing final newline survive too. */
export function rewrite(text: string, result: ResultLine[]): string {
  const lines = splitLines(text);
  const ends = text.match(/\r\n|\n|\r/g) ?? [];
  const usualEnd = usualLineEnd(text);
  const parts = result.flatMap((line) =>
    typeof line === 'string' ? [line, usualEnd] : [lines[line] ?? '', ends[line] ?? usualEnd],
  );
  if (ends.length < lines.length) parts.pop();
  return (text.startsWith('\uFEFF') ? '\uFEFF' : '') + parts.join('');
}

/** Puts `lines` in place of the 1-based lines from `line` to `endLine`. To insert, `endLine` is one before `line`. */
export interface Change {
  line: number;
  endLine: number;
  lines: string[];
}

export const insertion = (after: number, lines: string[]): Change => ({ line: after + 1, endLine: after, lines });

/** Makes any number of changes, given from the top down, in one pass. */
export function applyChanges(text: string, changes: Change[]): string {
  const result: ResultLine[] = [];
  let next = 0;
  const keepUpTo = (end: number) => {
    for (; next < end; next++) result.push(next);
  };
  for (const { line, endLine, lines } of changes) {
    keepUpTo(line - 1);
    for (const added of lines) result.push(added);
    next = Math.max(next, endLine);
  }
  keepUpTo(splitLines(text).length);
  return rewrite(text, result);
}
