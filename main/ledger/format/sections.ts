import type { Lines } from '../../files/lines';
import { unescapeLine } from './escape';
import { headings, isPlaceholder, type Language, lookupIn, type SectionName } from './words';

export interface Section {
  /** Undefined for a section that the format does not know. */
  name: SectionName | undefined;
  heading: string;
  /** The first line below the heading, and the line after the last. */
  start: number;
  end: number;
}

export const sectionNamed = lookupIn(headings);

export function parseSections(lines: readonly string[], from = 0): Section[] {
  const sections: Section[] = [];
  for (let index = from; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (!line.startsWith('##') || !/^##\s/.test(line)) continue;
    const previous = sections.at(-1);
    if (previous) previous.end = index;
    const heading = line.slice(3).trim();
    sections.push({ name: sectionNamed(heading.replace(/[:：]$/, '')), heading, start: index + 1, end: lines.length });
  }
  return sections;
}

export function findSection(sections: Section[], name: SectionName): Section | undefined {
  return sections.find((section) => section.name === name);
}

const EMPTY_ITEM = /^\s*[-*+](\s+\[ \])?\s*$/;

/** True for what a new file holds until somebody fills it in. */
export function isFiller(line: string): boolean {
  return isPlaceholder(line) || EMPTY_ITEM.test(line);
}

/** A section's Markdown, without filler. */
export function sectionText(lines: readonly string[], section: Section | undefined): string {
  if (!section) return '';
  const content = lines.slice(section.start, section.end);
  if (content.every((line) => isFiller(line) || line.trim() === '')) return '';
  return content
    .filter((line) => !isPlaceholder(line))
    .map(unescapeLine)
    .join('\n')
    .trim();
}

/** The lines of a section that hold text, without the blank ones around them. */
export function contentRange(lines: readonly string[], section: Section): { start: number; end: number } {
  let { start, end } = section;
  while (end > start && lines[end - 1]?.trim() === '') end--;
  while (start < end && lines[start]?.trim() === '') start++;
  return { start, end };
}

/** Where a section's text is. One that is missing is added at the end, and an empty one gets its blank lines. */
export function openSection(file: Lines, name: SectionName, language: Language): { start: number; end: number } {
  if (!findSection(parseSections(file.all), name)) file.appendBlock([`## ${headings[name][language]}`]);
  const section = findSection(parseSections(file.all), name) as Section;
  const range = contentRange(file.all, section);
  if (range.end > range.start) return range;
  const isLast = section.end === file.all.length;
  file.splice(section.start, section.end - section.start, isLast ? [''] : ['', '']);
  return { start: section.start + 1, end: section.start + 1 };
}
