import type { Lines } from '../../text/lines';
import { oneLine } from '../../text/text';
import { type ChecklistName, EMPTY_LISTS, parseChecklist, pathOfItem } from './checklist';
import { parseFrontMatter } from './front-matter';
import { parseItems } from './list-items';
import { parseEntries, type ProgressEntry } from './progress';
import { escapeProse } from './prose';
import { findSection, isFiller, linesOfKind, openSection, parseOutline, type Section, sectionText } from './sections';
import type { Language } from '../../text/language';
import { isPlaceholder, placeholders, taskHeadings } from './words';

export interface Checklist {
  /** `depth` is zero at the top level. */
  items: { text: string; done: boolean; depth: number }[];
  /** Markdown in the section that is not a list item. */
  prose: string;
}

export interface TaskBody {
  /** Markdown between the title and the first section. */
  intro: string;
  goal: string;
  subtasks: Checklist;
  criteria: Checklist;
  progress: ProgressEntry[];
  blocker: string;
  /** Paths in the Related files section. */
  files: string[];
  /** Sections that the format does not define, and repeats of those it does. */
  others: { heading: string; text: string }[];
}

/** What a section holds until somebody fills it in. */
function filler(name: keyof typeof taskHeadings, language: Language): string {
  return name === 'subtasks' || name === 'criteria' || name === 'files'
    ? EMPTY_LISTS[name]
    : placeholders[name][language];
}

export function newBody(title: string, language: Language): string[] {
  const names = Object.keys(taskHeadings) as (keyof typeof taskHeadings)[];
  return [
    '',
    `# ${oneLine(title)}`,
    ...names.flatMap((name) => ['', `## ${taskHeadings[name][language]}`, '', filler(name, language)]),
  ];
}

function proseOf(lines: readonly string[], section: Section | undefined): string {
  const blocks = section?.blocks.filter(({ kind }) => kind !== 'item' && kind !== 'comment') ?? [];
  return blocks.map(({ start, end }) => lines.slice(start, end).join('\n')).join('\n\n');
}

export function parseBody(lines: readonly string[]): TaskBody {
  const front = parseFrontMatter(lines);
  const { title, sections } = parseOutline(lines, front);
  const checklist = (name: ChecklistName): Checklist => {
    const section = findSection(sections, name);
    const items = parseChecklist(lines, section).map(({ text, done = false, depth }) => ({ text, done, depth }));
    return { items, prose: proseOf(lines, section) };
  };
  const record = sections.findLast((section) => section.name === 'delivery');
  const isShownElsewhere = (section: Section) =>
    section === record ||
    (section.name && section.name in taskHeadings && findSection(sections, section.name) === section);
  const bodyStart = (front?.closingLine ?? -1) + 1;
  const aboveTitle = lines.slice(bodyStart, title?.start ?? bodyStart);
  const belowTitle = lines.slice(title?.end ?? bodyStart, sections[0]?.headingLine);

  return {
    intro: [...aboveTitle, ...belowTitle].join('\n').trim(),
    goal: sectionText(lines, findSection(sections, 'goal')),
    subtasks: checklist('subtasks'),
    criteria: checklist('criteria'),
    progress: parseEntries(lines, findSection(sections, 'progress')),
    blocker: sectionText(lines, findSection(sections, 'blocker')),
    files: parseItems(lines, findSection(sections, 'files'))
      .map((item) => pathOfItem(item.text))
      .filter(Boolean),
    others: sections
      .filter((section) => !isShownElsewhere(section))
      .map((section) => ({ heading: section.heading, text: sectionText(lines, section) })),
  };
}

/** Replaces a section's Markdown, and returns the text that is gone. No text brings the placeholder back. */
export function setText(
  file: Lines,
  name: 'goal' | 'blocker' | ChecklistName,
  text: string,
  language: Language,
): string {
  const section = openSection(file, name, language);
  const before = sectionText(file.all, section);
  if (before === text) return '';
  // A section that holds only comments has no text to give back, so its comments stay.
  const comments = before ? new Set() : linesOfKind(section, 'comment');
  const kept = file.all.filter((_, line) => comments.has(line));
  const added = text ? escapeProse(text) : [filler(name, language)];
  file.splice(section.start, section.end - section.start, [...kept, ...(kept.length > 0 ? [''] : []), ...added]);
  return before;
}

export function appendProgress(file: Lines, entry: string[], language: Language): void {
  const section = openSection(file, 'progress', language);
  const { start, end } = section;
  if (file.all.slice(start, end).every((line) => isFiller(line) || line.trim() === '')) {
    file.splice(start, end - start, entry);
    return;
  }
  const prose = [...linesOfKind(section, 'text')];
  const placeholderLines = new Set(prose.filter((line) => isPlaceholder(file.all[line] ?? '')));
  const followsProse = section.blocks.at(-1)?.kind !== 'item' && !placeholderLines.has(end - 1);
  file.rearrange(placeholderLines, new Map([[end, followsProse ? ['', ...entry] : entry]]));
}
