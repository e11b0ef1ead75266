// What a file tool's call makes of a text, worked out from the call's own words.
import { splitLines } from '../text/lines';
import type { PatchHunk, Replacement, TextChange } from './events';

/** A patch may quote a line with other white space at its ends. */
const COMPARED_FORMS = [(line: string) => line, (line: string) => line.trimEnd(), (line: string) => line.trim()];

const withPlainLineEnds = (text: string) => text.replaceAll('\r\n', '\n');

export function replaceIn(text: string, { oldText, newText, isEverywhere }: Replacement): string {
  // Given as a function, so that a `$` in the new text is not taken for a pattern.
  return isEverywhere ? text.replaceAll(oldText, () => newText) : text.replace(oldText, () => newText);
}

export function insertIn(text: string, afterLine: number, inserted: string): string {
  return splitLines(text).toSpliced(afterLine, 0, inserted).join('\n');
}

function replaced(text: string, replacements: Replacement[]): string | undefined {
  let result = withPlainLineEnds(text);
  for (const replacement of replacements) {
    const oldText = withPlainLineEnds(replacement.oldText);
    if (oldText === '' ? result.trim() !== '' : !result.includes(oldText)) return undefined;
    const newText = withPlainLineEnds(replacement.newText);
    // Claude Code removes the line break too when it deletes a line's text.
    const takesBreak = newText === '' && !oldText.endsWith('\n') && `\n${result}`.includes(`\n${oldText}\n`);
    result = replaceIn(result, { ...replacement, oldText: takesBreak ? `${oldText}\n` : oldText, newText });
  }
  return result;
}

function placeOf(lines: string[], wanted: string[], from: number): number | undefined {
  for (const form of COMPARED_FORMS) {
    for (let start = from; start + wanted.length <= lines.length; start++) {
      if (wanted.every((line, index) => form(line) === form(lines[start + index] ?? ''))) return start;
    }
  }
  return undefined;
}

function patched(text: string, hunks: PatchHunk[]): string | undefined {
  let lines = splitLines(text);
  let from = 0;
  for (const { heading, oldLines, newLines, isAtEnd } of hunks) {
    if (heading !== '') {
      const place = placeOf(lines, [heading], from);
      if (place === undefined) return undefined;
      from = place + 1;
    }
    // A hunk that quotes no line is added at the end.
    const isLast = isAtEnd || oldLines.length === 0;
    const start = placeOf(lines, oldLines, isLast ? Math.max(lines.length - oldLines.length, 0) : from);
    if (start === undefined) return undefined;
    lines = lines.slice(0, start).concat(newLines, lines.slice(start + oldLines.length));
    if (!isLast) from = start + newLines.length;
  }
  return lines.map((line) => `${line}\n`).join('');
}

/** Undefined where the call does not say, or does not fit the text. A file that does not exist has an empty text. */
export function textAfter(text: string, change: TextChange): string | undefined {
  switch (change.kind) {
    case 'overwrite':
    case 'create':
      return change.text;
    case 'replace':
      return replaced(text, change.replacements);
    case 'insert':
      return insertIn(text, change.afterLine, change.text);
    case 'patch':
    case 'move':
      return patched(text, change.hunks);
    case 'delete':
      return '';
    case 'cell':
      return undefined;
  }
}

/** The other way round, which only replacements that left their text in one place allow. */
export function textBefore(text: string, change: TextChange): string | undefined {
  if (change.kind !== 'replace') return undefined;
  let result = withPlainLineEnds(text);
  for (const { oldText, newText } of change.replacements.toReversed()) {
    const parts = result.split(withPlainLineEnds(newText));
    if (newText === '' || parts.length !== 2) return undefined;
    result = parts.join(oldText);
  }
  return result;
}
