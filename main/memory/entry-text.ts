import { normalise } from '../text/text';
import { byLine, isBlank, isPlainText, outlineOf } from './outline';
import { Refusal, refusal } from '../text/refusal';
import { message } from '../text/message';

// Turns what a caller gives into the lines of a list, laid out the way git and Markdown formatters expect.

const MARKER = /^(\s*)([-*+]|(\d{1,9})([.)]))(\s+|$)/;

/** An entry's first line up to its text: indent, bullet or number, and spaces. */
export function markerOf(line: string | undefined): string {
  const marker = MARKER.exec(line ?? '')?.[0] ?? '- ';
  return /\s$/.test(marker) ? marker : `${marker} `;
}

/** Another bullet, or another sign after the number, starts another list. */
export const isSameList = (a: string, b: string): boolean => markerOf(a).trim().at(-1) === markerOf(b).trim().at(-1);

/** The marker that follows a list's last line. A list that repeats one number goes on repeating it. */
export function nextMarker(last: string, beforeLast: string | undefined): string {
  const marker = markerOf(last);
  const [, indent = '', , number, stop = ''] = MARKER.exec(marker) ?? [];
  if (number === undefined || markerOf(beforeLast) === marker) return marker;
  return `${indent}${Number(number) + 1}${stop} `.padEnd(marker.length);
}

function withoutCommonIndent(lines: string[]): string[] {
  const indent = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent));
}

/** Without spaces at the ends of lines, or blank lines at either end or, outside code, in a row. */
function tidy(lines: string[]): string[] {
  const trimmed = lines.map((line) => line.trimEnd());
  const literal = byLine(outlineOf(trimmed.join('\n')).literals);
  const end = trimmed.findLastIndex(Boolean) + 1;
  return trimmed.slice(0, end).filter((line, index) => line || trimmed[index - 1] || literal.has(index + 1));
}

/**
 * An entry's lines, with `marker` in front. A bullet that the caller put first is dropped. Any other start that
 * Markdown would take for structure, as in "2026. We moved", is part of the text and is escaped.
 */
export function entryLines(text: string, marker: string): string[] {
  const [given = '', ...rest] = normalise(text).split('\n');
  const [start = '', , sign = ''] = MARKER.exec(given) ?? [];
  const isBullet = sign === '-' || sign === '*' || (/\d/.test(sign) && sign === marker.trim());
  const first = (isBullet ? given.slice(start.length) : given).trim();
  if (!first) throw refusal('memory.empty-text');

  const opensCode = rest.length > 0 && /^(```|~~~)/.test(first);
  const plain = opensCode || isPlainText(first) ? first : first.replace(/^\d*/, '$&\\');
  const indent = marker.replace(/\S/g, ' ');
  const [, ...further] = tidy([plain, ...withoutCommonIndent(rest.map((line) => line.trimEnd()))]);
  return [marker + plain, ...further.map((line) => line && indent + line)];
}

/** The lines of a body that may hold only entries, with every bullet changed to `bullet`. */
export function listLines(body: string, bullet: string): string[] {
  const given = withoutCommonIndent(body.split(/\r\n|\n|\r/).map((line) => line.trimEnd()));
  const { blocks, entries } = outlineOf(given.join('\n'));
  const issues = blocks.flatMap(({ kind, line }) =>
    kind === 'entry' ? [] : { code: kind === 'heading' ? kind : 'not_entry', line },
  );
  if (issues[0]) {
    throw new Refusal(message('memory.invalid-body', { line: issues[0].line }), { issues });
  }
  const starts = new Set(entries.map(({ line }) => line));
  const lines = given.map((line, index) => (starts.has(index + 1) ? line.replace(/^(\s*)[-*+]/, `$1${bullet}`) : line));
  return lines.every(isBlank) ? [] : tidy(lines);
}
