import { Lines, splitLines } from '../files/lines';
import { holds, type Outline, outlineOf, type Section, type Span } from './outline';
import { MemoryRefusal } from './refusal';
import { findSection, ownBlocks, requireSection } from './sections';

// Each edit takes a file's text and returns the new one. It works by source position, so every other byte survives.

const MARKER = /^(\s*)([-*+]|(\d{1,9})([.)]))(\s+|$)/;
const isBlank = (line: string | undefined) => !line?.trim();
const lengthOf = ({ line, endLine }: Span) => endLine - line + 1;

function entryText(text: string): string {
  const bare = text.trim().replace(MARKER, '');
  if (!bare) throw new MemoryRefusal('empty_text', 'The text is empty.');
  return bare;
}

/** Where a section's own list ends: before its subsections, and before a rule. */
function listEnd(outline: Outline, section: Section): { after: number; lastEntry: string | undefined } {
  const own = ownBlocks(outline, section);
  const firstEntry = own.findIndex(({ kind }) => kind === 'entry');
  const rule = own.findIndex(({ kind }, index) => kind === 'rule' && index > firstEntry);
  const before = rule < 0 ? own : own.slice(0, rule);
  const entry = before.findLast(({ kind }) => kind === 'entry');
  return {
    after: (entry ?? before.at(-1))?.endLine ?? section.line,
    lastEntry: entry && outline.lines[entry.line - 1],
  };
}

/** A new list needs a blank line on each side, or it would run into its neighbours. */
function insertList(file: Lines, after: number, lines: string[]): void {
  const [above, below] = [file.all[after - 1], file.all[after]];
  file.splice(after, 0, [...(isBlank(above) ? [] : ['']), ...lines, ...(isBlank(below) ? [] : [''])]);
}

function nextMarker(lastEntry: string): string {
  const [, indent = '', bullet = '-', number, stop = ''] = MARKER.exec(lastEntry) ?? [];
  return `${indent}${number ? `${Number(number) + 1}${stop}` : bullet} `;
}

/** With no section, the entry goes at the very end, as in a daily note. */
export function appendEntry(text: string, input: { text: string; section?: string; line?: number }): string {
  const entry = entryText(input.text);
  if (entry.includes('\n') || input.section?.includes('\n'))
    throw new MemoryRefusal('multiline_text', 'An entry and its heading are one line each.');
  if (input.section?.trim() === '') throw new MemoryRefusal('empty_heading', 'The section name is empty.');
  const [outline, file] = [outlineOf(text), new Lines(text)];
  const section = input.section === undefined ? undefined : findSection(outline, input.section, input.line);
  const last = outline.blocks.at(-1);

  if (section) {
    const { after, lastEntry } = listEnd(outline, section);
    if (lastEntry) file.splice(after, 0, [nextMarker(lastEntry) + entry]);
    else insertList(file, after, [`- ${entry}`]);
  } else if (input.section) file.appendBlock([`## ${input.section.trim().replace(/^#+\s+/, '')}`, '', `- ${entry}`]);
  else if (last?.kind === 'entry')
    file.splice(last.endLine, 0, [nextMarker(outline.lines[last.line - 1] ?? '') + entry]);
  else file.appendBlock([`- ${entry}`]);

  const result = file.toString();
  if (outlineOf(result).entries.length > outline.entries.length) return result;
  throw new MemoryRefusal(
    'invalid_structure',
    'That would not become an entry. The file may have a code fence that is never closed.',
  );
}

function removeLines(file: Lines, span: Span): void {
  const leavesGap = span.line > 1 && isBlank(file.all[span.line - 2]) && file.all[span.endLine]?.trim() === '';
  file.splice(span.line - 1, lengthOf(span) + Number(leavesGap));
}

function matchedEntry(outline: Outline, input: { section: string; match: string; line?: number }): Span {
  const section = requireSection(outline, input.section, input.line);
  const hits = outline.lines.flatMap((text, index) =>
    index >= section.line &&
    index < section.endLine &&
    text.includes(input.match) &&
    !outline.fences.some((fence) => holds(fence, index + 1))
      ? index + 1
      : [],
  );
  if (hits.length === 0 || !input.match)
    throw new MemoryRefusal('no_match', `No line of "${section.heading}" holds that text. Read the file again.`);
  const all = [...new Set(hits.flatMap((line) => outline.entries.findLast((entry) => holds(entry, line)) ?? []))];
  const [entry, another] =
    input.line === undefined || input.line === section.line
      ? all
      : all.filter((each) => holds(each, input.line ?? 0)).slice(-1);
  if (entry && !another) return entry;
  const lines = all.length > 0 ? all.map(({ line }) => line) : hits;
  if (all.length === 0)
    throw new MemoryRefusal('not_an_entry', `That text is at line ${lines.join(', ')}, which is not in a list entry.`, {
      lines,
    });
  throw new MemoryRefusal(
    'ambiguous',
    `That text is in the entries at line ${lines.join(', ')}. Say which with line.`,
    { lines },
  );
}

export function editEntry(
  text: string,
  input: Parameters<typeof matchedEntry>[1] & { replacement?: string; mode?: string },
): string {
  const [outline, file] = [outlineOf(text), new Lines(text)];
  const entry = matchedEntry(outline, input);
  if (input.mode === 'remove') removeLines(file, entry);
  else {
    const [first = '', ...rest] = entryText(input.replacement ?? '').split('\n');
    const marker = MARKER.exec(outline.lines[entry.line - 1] ?? '')?.[0] ?? '- ';
    const indent = marker.replace(/\S/g, ' ');
    file.splice(entry.line - 1, lengthOf(entry), [
      marker + first,
      ...rest.map((line) => line && indent + line.replace(/^ {1,2}/, '')),
    ]);
  }
  return file.toString();
}

/** Replaces a section's own entries. Its prose, tables and subsections stay where they are. */
export function replaceEntries(text: string, input: { section: string; body: string; line?: number }): string {
  const issues = outlineOf(input.body).blocks.flatMap(({ kind, line }) =>
    kind === 'entry' ? [] : { code: kind === 'heading' ? kind : 'not_entry', line },
  );
  if (issues.length > 0)
    throw new MemoryRefusal(
      'invalid_body',
      `The body may hold only list entries; see its line ${issues[0]?.line ?? 1}.`,
      { issues },
    );
  const [outline, file] = [outlineOf(text), new Lines(text)];
  const section = requireSection(outline, input.section, input.line);
  const starts = new Set(ownBlocks(outline, section).map(({ line }) => line));
  const [first, ...others] = outline.entries.filter(({ line, parent }) => !parent && starts.has(line));
  const body = splitLines(input.body);
  for (const entry of others.toReversed()) removeLines(file, entry);
  if (first && body.length > 0) file.splice(first.line - 1, lengthOf(first), body);
  else if (first) removeLines(file, first);
  else if (body.length > 0) insertList(file, listEnd(outline, section).after, body);
  return file.toString();
}

/**
 * Puts `replacement` in place of some lines of `base`. If the file has moved on but still holds those lines once, they
 * are replaced there, which keeps the other change.
 */
export function replaceSpan(current: string, base: string, span: Span, replacement: string): string {
  const old = splitLines(base).slice(span.line - 1, span.endLine);
  const now = splitLines(current);
  const isPart = current !== base && old.length > 0 && old.length < splitLines(base).length;
  const places = isPart
    ? now.flatMap((_, start) => (old.every((line, offset) => now[start + offset] === line) ? start : []))
    : [];
  const [file, start] = places.length === 1 ? [new Lines(current), places[0] ?? 0] : [new Lines(base), span.line - 1];

  // Lines that stay the same keep their own endings.
  const added = replacement ? replacement.split('\n') : [];
  let [head, tail] = [0, 0];
  while (head < Math.min(old.length, added.length) && old[head] === added[head]) head++;
  while (head + tail < Math.min(old.length, added.length) && old.at(-1 - tail) === added.at(-1 - tail)) tail++;
  file.splice(start + head, old.length - head - tail, added.slice(head, added.length - tail));
  return file.toString();
}
