import type { Lines } from '../../text/lines';
import { type Block, linesIn, parseBlocks, type Range } from './blocks';
import { parseFrontMatter, textOf } from './front-matter';
import { unescapeProse } from './prose';
import type { Language } from '../../text/language';
import { headings, isPlaceholder, lookupIn, type SectionName } from './words';

/** The range is that of the lines below the heading. */
export interface Section extends Range {
  /** Undefined for a section that the format does not know. */
  name: SectionName | undefined;
  heading: string;
  headingLine: number;
  level: number;
  blocks: Block[];
}

export interface Outline {
  /** The heading that repeats the task's title. */
  title: Block | undefined;
  sections: Section[];
}

export const sectionNamed = lookupIn(headings);

const nameOf = (heading: Block) => sectionNamed(heading.text.replace(/^[*_]+|[*_:：]+$/g, ''));

/** Sections have level 2 headings as a rule. A deeper one is part of the section that it stands in. */
function startsSection(block: Block, current: Section | undefined): boolean {
  if (block.kind !== 'heading') return false;
  if (block.level <= Math.max(2, current?.level ?? 0)) return true;
  return !current && nameOf(block) !== undefined;
}

/** The section that programs put after each one that takes free text. */
const NEXT_IN_NEW_TASK = new Map<SectionName | undefined, SectionName>([
  ['goal', 'subtasks'],
  ['blocker', 'files'],
]);

/**
 * The original plugin and 0.1.0 store a goal or a blocker with its `#` and underlined headings unescaped. Between two
 * `##` headings that programs write one after the other, such a heading is therefore part of the text.
 */
function headingsInFreeText(lines: readonly string[], blocks: Block[]): Set<Block> {
  const found = new Set<Block>();
  let expected: SectionName | undefined;
  let between: Block[] = [];
  for (const heading of blocks.filter((block) => block.kind === 'heading')) {
    if (!/^ {0,3}##\s/.test(lines[heading.start] ?? '')) {
      between.push(heading);
      continue;
    }
    const name = nameOf(heading);
    if (name && name === expected) for (const each of between) found.add(each);
    expected = NEXT_IN_NEW_TASK.get(name);
    between = [];
  }
  return found;
}

export function parseOutline(lines: readonly string[], front = parseFrontMatter(lines)): Outline {
  const outline: Outline = { title: undefined, sections: [] };
  const blocks = parseBlocks(lines, (front?.closingLine ?? -1) + 1);
  const inFreeText = headingsInFreeText(lines, blocks);
  for (const block of blocks) {
    const current = outline.sections.at(-1);
    const mayBeTitle = block.level === 1 && !current && !outline.title;
    if (mayBeTitle && (!nameOf(block) || block.text === textOf(front, 'title'))) {
      outline.title = block;
    } else if (!inFreeText.has(block) && startsSection(block, current)) {
      if (current) current.end = block.start;
      const { text: heading, start: headingLine, end: start, level } = block;
      outline.sections.push({ name: nameOf(block), heading, headingLine, level, start, end: lines.length, blocks: [] });
    } else {
      current?.blocks.push(block);
    }
  }
  return outline;
}

export const parseSections = (lines: readonly string[]): Section[] => parseOutline(lines).sections;

export function findSection(sections: Section[], name: SectionName): Section | undefined {
  return sections.find((section) => section.name === name);
}

const EMPTY_ITEM = /^\s*[-*+](\s+\[ \])?\s*$/;

/** True for what a new file holds until somebody fills it in. */
export function isFiller(line: string): boolean {
  return isPlaceholder(line) || EMPTY_ITEM.test(line);
}

/** The lines of a section's blocks of one kind. */
export function linesOfKind(section: Section, kind: Block['kind']): Set<number> {
  return linesIn(section.blocks.filter((block) => block.kind === kind));
}

/** A section's Markdown, without placeholders. One that holds only filler and comments has none. */
export function sectionText(lines: readonly string[], section: Section | undefined): string {
  if (!section) return '';
  const content = lines.slice(section.start, section.end);
  const commented = linesOfKind(section, 'comment');
  const isEmpty = content.every(
    (line, offset) => line.trim() === '' || isFiller(line) || commented.has(section.start + offset),
  );
  return isEmpty ? '' : unescapeProse(content.filter((line) => !isPlaceholder(line)));
}

/** The lines of a range that hold text, without the blank ones around them. */
export function contentRange(lines: readonly string[], range: Range): Range {
  let { start, end } = range;
  while (end > start && lines[end - 1]?.trim() === '') end--;
  while (start < end && lines[start]?.trim() === '') start++;
  return { start, end };
}

/**
 * A section, narrowed to where its text is or belongs. One that is missing is added at the end, and an empty one gets
 * its blank lines.
 */
export function openSection(file: Lines, name: SectionName, language: Language): Section {
  let section = findSection(parseSections(file.all), name);
  if (!section) {
    const heading = headings[name][language];
    file.appendBlock([`## ${heading}`]);
    const end = file.all.length;
    section = { name, heading, headingLine: end - 1, level: 2, start: end, end, blocks: [] };
  }
  const range = contentRange(file.all, section);
  if (range.end > range.start) return { ...section, ...range };
  const isLast = section.end === file.all.length;
  file.splice(section.start, section.end - section.start, isLast ? [''] : ['', '']);
  return { ...section, start: section.start + 1, end: section.start + 1 };
}
