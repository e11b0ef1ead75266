import { normalise } from '../text/text';
import { entryLines, isSameList, listLines, markerOf, nextMarker } from './entry-text';
import { passesEitherWay } from './escapes';
import {
  type Block,
  byLine,
  type Entry,
  holds,
  isBlank,
  type Outline,
  outlineOf,
  type Section,
  type Span,
} from './outline';
import { refusalAtLines } from './refusal';
import { applyChanges, type Change, insertion } from './rewrite';
import { findGeneralSection, findSection, GENERAL, headingFor, ownBlocks, requireSection } from './sections';
import { refusal } from '../text/refusal';
import { message } from '../text/message';

// Each edit takes a file's text and returns the new one. It works by source position, so every other byte survives.

function outlineToEdit(text: string): Outline {
  const outline = outlineOf(text);
  if (outline.isTooDeep) {
    throw refusal('memory.too-deep');
  }
  return outline;
}

/** A section's blocks up to the end of its own list, which is before its subsections and before a rule. */
function upToListEnd(outline: Outline, section: Section): Block[] {
  const own = ownBlocks(outline, section);
  const firstEntry = own.findIndex(({ kind }) => kind === 'entry');
  const rule = own.findIndex(({ kind }, index) => kind === 'rule' && index > firstEntry);
  const before = rule < 0 ? own : own.slice(0, rule);
  return firstEntry < 0 ? before : before.slice(0, before.findLastIndex(({ kind }) => kind === 'entry') + 1);
}

/** A new block needs a blank line on each side, or it would run into its neighbours. */
function newBlock({ lines }: Outline, after: number, added: string[]): Change {
  const gapAt = (index: number) => (isBlank(lines[index]) ? [] : ['']);
  return insertion(after, [...gapAt(after - 1), ...added, ...gapAt(after)]);
}

/** Adds an entry after some blocks: to their list, in its style, if they end in one, and else below line `after`. */
function entryAfter(outline: Outline, blocks: Block[], after: number, text: string): Change {
  const { lines } = outline;
  const last = blocks.at(-1);
  if (last?.kind !== 'entry') return newBlock(outline, after, entryLines(text, '- '));

  const lastLine = lines[last.line - 1] ?? '';
  const above = blocks.at(-2);
  const aboveLine = above?.kind === 'entry' ? lines[above.line - 1] : undefined;
  const previousLine = aboveLine !== undefined && isSameList(aboveLine, lastLine) ? aboveLine : undefined;
  const marker = nextMarker(lastLine, previousLine);
  const isSpaced =
    (previousLine !== undefined && isBlank(lines[last.line - 2])) || lines.slice(last.line, last.endLine).some(isBlank);
  return insertion(last.endLine, [...(isSpaced ? [''] : []), ...entryLines(text, marker)]);
}

interface Addition {
  text: string;
  section?: string;
  line?: number;
  /** With no section, the entry goes at the very end, as in a daily note, and not among the general notes. */
  atEnd?: boolean;
}

function addition(outline: Outline, { text, section: name, line, atEnd }: Addition): Change {
  const end = outline.lines.length;
  if (name === undefined && atEnd) return entryAfter(outline, outline.blocks, end, text);
  const section = name === undefined ? findGeneralSection(outline, line) : findSection(outline, name, line);
  if (!section) return newBlock(outline, end, [headingFor(outline, name ?? GENERAL), '', ...entryLines(text, '- ')]);
  const blocks = upToListEnd(outline, section);
  return entryAfter(outline, blocks, blocks.at(-1)?.endLine ?? section.line, text);
}

export function appendEntry(text: string, input: Addition): string {
  if ([input.text, input.section ?? ''].some((each) => normalise(each).includes('\n'))) {
    throw refusal('memory.multiline-text');
  }
  if (input.section?.trim() === '') throw refusal('memory.empty-heading');
  const outline = outlineToEdit(text);
  const result = applyChanges(text, [addition(outline, input)]);
  if (outlineOf(result).entries.length > outline.entries.length) return result;
  throw refusal('memory.would-not-be-entry');
}

/** Takes entries out, with the blank lines that would be left over. */
function removal({ lines }: Outline, span: Span): Change {
  let above = span.line - 1;
  let below = span.endLine + 1;
  while (above > 0 && isBlank(lines[above - 1])) above--;
  while (below <= lines.length && isBlank(lines[below - 1])) below++;
  const hasGapAbove = above < span.line - 1;
  if (hasGapAbove && below > lines.length) return { line: above + 1, endLine: lines.length, lines: [] };
  if (above === 0 || hasGapAbove) {
    // The gap above stays, unless there is no text above it.
    return { line: span.line, endLine: below - 1, lines: [] };
  }
  // Text that came to stand right above a rule would turn into a heading.
  const wouldUnderline = /^ {0,3}(-+|=+)\s*$/.test(lines[span.endLine] ?? '');
  return { line: span.line, endLine: span.endLine, lines: wouldUnderline ? [''] : [] };
}

interface Match {
  section: string;
  match: string;
  line?: number;
}

/** The one entry that holds the text, and the line where it does. */
function matchedEntry(outline: Outline, input: Match): { entry: Entry; line: number } {
  const section = requireSection(outline, input.section, input.line);
  const literal = byLine(outline.literals);
  const hits: number[] = [];
  for (let line = section.line + 1; line <= section.endLine; line++) {
    const isHit = passesEitherWay(outline.lines[line - 1] ?? '', (text) => text.includes(input.match));
    if (isHit && !literal.has(line)) hits.push(line);
  }
  if (hits.length === 0 || !input.match) {
    throw refusal('memory.no-match', { section: section.heading });
  }

  const innermost = byLine(outline.entries);
  const found = new Map<Entry, number>();
  for (const line of hits) {
    const entry = innermost.get(line);
    if (entry && (!found.has(entry) || line === input.line)) found.set(entry, line);
  }
  if (found.size === 0) {
    throw refusalAtLines(hits, (at) => message('memory.not-an-entry', { at }));
  }
  const all = [...found].map(([entry, line]) => ({ entry, line }));
  const wanted = input.line === section.line ? undefined : input.line;
  const [chosen, another] = wanted === undefined ? all : all.filter(({ entry }) => holds(entry, wanted)).slice(-1);
  if (chosen && !another) return chosen;
  const lines = all.map(({ entry }) => entry.line);
  throw refusalAtLines(lines, (at) => message('memory.ambiguous-entry', { at }));
}

/** Replaces the paragraph at `line`. What else the entry holds stays, unless the replacement says it again. */
function replacement({ lines, entries }: Outline, entry: Entry, line: number, text: string): Change[] {
  const part = entry.parts.find((each) => holds(each, line)) ?? { line, endLine: line };
  const marker = markerOf(lines[entry.line - 1]);
  const added = entryLines(text, part.line === entry.line ? marker : marker.replace(/\S/g, ' '));

  const restated = new Set(added.slice(1).map((each) => each.trim()));
  const isRestated = (span: Span) =>
    lines.slice(span.line - 1, span.endLine).every((each) => isBlank(each) || restated.has(each.trim()));
  const repeats = [...entry.parts, ...entries.filter(({ parent }) => parent === entry)]
    .filter((span) => span.line > part.endLine && isRestated(span))
    .sort((a, b) => a.line - b.line)
    .map((span) => ({ line: span.line - Number(isBlank(lines[span.line - 2])), endLine: span.endLine, lines: [] }));
  return [{ ...part, lines: added }, ...repeats];
}

export function editEntry(text: string, input: Match & { replacement?: string; mode?: string }): string {
  const outline = outlineToEdit(text);
  const { entry, line } = matchedEntry(outline, input);
  if (input.mode !== 'remove') return applyChanges(text, replacement(outline, entry, line, input.replacement ?? ''));
  return applyChanges(text, [removal(outline, entry)]);
}

/** A section's own entries, with those that only blank lines part joined into one span. */
function listsIn(outline: Outline, section: Section): Span[] {
  const starts = new Set(ownBlocks(outline, section).map(({ line }) => line));
  const lists: Span[] = [];
  for (const { line, endLine, parent } of outline.entries) {
    if (parent || !starts.has(line)) continue;
    const last = lists.at(-1);
    if (last && outline.lines.slice(last.endLine, line - 1).every(isBlank)) last.endLine = endLine;
    else lists.push({ line, endLine });
  }
  return lists;
}

/** Replaces a section's own entries. Its prose, tables and subsections stay where they are. */
export function replaceEntries(text: string, input: { section: string; body: string; line?: number }): string {
  const outline = outlineToEdit(text);
  const section = requireSection(outline, input.section, input.line);
  const lists = listsIn(outline, section);
  const [first] = lists;
  const bullet = /[*+]/.exec(markerOf(first && outline.lines[first.line - 1]))?.[0] ?? '-';
  const body = listLines(input.body, bullet);
  if (!first && body.length > 0) {
    const after = upToListEnd(outline, section).at(-1)?.endLine ?? section.line;
    return applyChanges(text, [newBlock(outline, after, body)]);
  }
  const changes = lists.map((list) =>
    list === first && body.length > 0 ? { ...list, lines: body } : removal(outline, list),
  );
  return applyChanges(text, changes);
}
