import { holds, type Outline, type Section } from './outline';
import { MemoryRefusal } from './refusal';

const TOP = '(top)';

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

/** By its exact heading, then in any case. `line` chooses among several: any line of the one that is meant. */
export function findSection(outline: Outline, name: string, line?: number): Section | undefined {
  const wanted = name.trim();
  const exact = outline.sections.filter(({ heading }) => heading === wanted);
  const named =
    exact.length > 0 ? exact : outline.sections.filter(({ heading }) => heading.toLowerCase() === wanted.toLowerCase());
  const lines = named.map((section) => section.line);
  if (named.length === 0) return wanted === TOP || wanted === outline.title ? topOf(outline) : undefined;
  if (line === undefined && named.length === 1) return named[0];
  const chosen = named.findLast((section) => holds(section, line ?? 0));
  if (chosen) return chosen;
  throw new MemoryRefusal(
    'ambiguous_section',
    `"${wanted}" is the heading at line ${lines.join(', ')}. Say which with line.`,
    { lines },
  );
}

export function requireSection(outline: Outline, name: string, line?: number): Section {
  const section = findSection(outline, name, line);
  if (section) return section;
  const known = outline.sections.slice(0, 40).map(({ heading }) => heading);
  throw new MemoryRefusal('no_section', `There is no section "${name}". The file has: ${known.join(', ') || TOP}.`);
}

/** A section's blocks above its first subsection. */
export function ownBlocks({ blocks, sections }: Outline, section: Section): Outline['blocks'] {
  const end = Math.min(section.endLine, (sections.find(({ line }) => line > section.line)?.line ?? Infinity) - 1);
  return blocks.filter(({ line }) => line > section.line && line <= end);
}

export function sectionList(outline: Outline) {
  const counts = new Map<number, number>();
  const starts = outline.blocks.filter(({ kind }) => kind === 'entry').map(({ line }) => line);
  const top = topOf(outline);
  let first = 0;
  for (const section of [top, ...outline.sections]) {
    while ((starts[first] ?? Infinity) <= section.line) first++;
    let last = first;
    while ((starts[last] ?? Infinity) <= section.endLine) last++;
    counts.set(section.line, last - first);
  }
  const listed = [...(counts.get(top.line) ? [top] : []), ...outline.sections];
  return listed.map(({ heading, level, line }) => ({
    heading,
    level,
    line: Math.max(1, line),
    entries: counts.get(line) ?? 0,
  }));
}
