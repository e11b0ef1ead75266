import { unescaped } from './escapes';
import { holds, type Outline, type Section } from './outline';
import { refusalAtLines } from './refusal';
import { refusal } from '../text/refusal';
import { message } from '../text/message';

const TOP = '(top)';

/** The section for entries that name none. */
export const GENERAL = 'Notes';

/** The lines above the first section. It has no heading line, so its `line` is the one before its text. */
function topOf({ sections, lines, frontMatter }: Outline): Section {
  return {
    heading: TOP,
    level: 1,
    line: frontMatter?.endLine ?? 0,
    endLine: (sections[0]?.line ?? lines.length + 1) - 1,
  };
}

export const sectionAt = (outline: Outline, line: number): Section =>
  outline.sections.findLast((section) => holds(section, line)) ?? topOf(outline);

/** A caller may give a heading with its hashes. */
const bareName = (name: string) => name.trim().replace(/^#+\s+/, '');

const loosely = (heading: string) => unescaped(heading).toLowerCase();

/** By its exact heading, then in any case. `line` chooses among several: any line of the one that is meant. */
function choose(sections: Section[], wanted: string, line: number | undefined): Section | undefined {
  const exact = sections.filter(({ heading }) => heading === wanted);
  const loose = loosely(bareName(wanted));
  const named = exact.length > 0 ? exact : sections.filter(({ heading }) => loosely(heading) === loose);
  if (named.length === 0 || (named.length === 1 && line === undefined)) return named[0];
  const chosen = named.findLast((section) => holds(section, line ?? 0));
  if (chosen) return chosen;
  const lines = named.map((section) => section.line);
  throw refusalAtLines(lines, (at) => message('memory.ambiguous-section', { name: wanted, at }));
}

const isTitle = ({ title }: Outline, name: string) => title !== undefined && loosely(title) === loosely(bareName(name));

export function findSection(outline: Outline, name: string, line?: number): Section | undefined {
  const wanted = name.trim();
  const section = choose(outline.sections, wanted, line);
  if (section || (wanted !== TOP && !isTitle(outline, wanted))) return section;
  // The top of a file that opens with one of several level 1 headings is what stands under that heading.
  const [first] = outline.sections;
  const opensFile = first?.level === 1 && (outline.entries[0]?.line ?? Infinity) > first.line;
  return opensFile ? first : topOf(outline);
}

/** The file's own notes, and not those that are a part of another section. */
export function findGeneralSection(outline: Outline, line?: number): Section | undefined {
  const outermost: Section[] = [];
  let covered = 0;
  for (const [index, section] of outline.sections.entries()) {
    if (section.line <= covered) continue;
    outermost.push(section);
    const isFileTitle = index === 0 && section.level === 1;
    if (!isFileTitle) covered = section.endLine;
  }
  return choose(outermost, GENERAL, line) ?? (isTitle(outline, GENERAL) ? topOf(outline) : undefined);
}

/** The heading line for a new last section, of a rank that does not make it a part of the section above. */
export function headingFor({ sections }: Outline, name: string): string {
  const hashes = sections.some(({ level }) => level === 1) ? '#' : '##';
  // Unescaped, hashes at the end would close the heading and not be in its name.
  return `${hashes} ${bareName(name).replace(/(?<=^|\s)#+$/, '\\$&')}`;
}

export function requireSection(outline: Outline, name: string, line?: number): Section {
  const section = findSection(outline, name, line);
  if (section) return section;
  const known = outline.sections.slice(0, 40).map(({ heading }) => heading);
  throw refusal('memory.no-section', { name, known: known.join(', ') || TOP });
}

/** A section's blocks from its heading to its first subsection. */
export function ownBlocks({ blocks, sections }: Outline, section: Section): Outline['blocks'] {
  const end = Math.min(section.endLine, (sections.find(({ line }) => line > section.line)?.line ?? Infinity) - 1);
  return blocks.filter(({ line }) => line >= section.line && line <= end);
}

export function sectionList(outline: Outline) {
  const counts = new Map<Section, number>();
  const starts = outline.blocks.filter(({ kind }) => kind === 'entry').map(({ line }) => line);
  const top = topOf(outline);
  let first = 0;
  for (const section of [top, ...outline.sections]) {
    while ((starts[first] ?? Infinity) <= section.line) first++;
    let last = first;
    while ((starts[last] ?? Infinity) <= section.endLine) last++;
    counts.set(section, last - first);
  }
  const listed = [...(counts.get(top) ? [top] : []), ...outline.sections];
  return listed.map((section) => ({
    heading: section.heading,
    level: section.level,
    line: Math.max(1, section.line),
    entries: counts.get(section) ?? 0,
  }));
}
