import type { Lines } from '../../files/lines';
import { oneLine } from '../../files/text';
import { escapeLine } from './escape';
import { parseFrontMatter } from './front-matter';
import { ITEM_HEAD, type ListItem, parseItems } from './list-items';
import { parseEntries, type ProgressEntry } from './progress';
import { findSection, isFiller, openSection, parseSections, sectionText } from './sections';
import { isPlaceholder, type Language, placeholders, taskHeadings } from './words';

export type ChecklistName = 'subtasks' | 'criteria';

export interface Checklist {
  items: { text: string; done: boolean }[];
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

const EMPTY_LISTS = { subtasks: '- [ ] ', criteria: '- ', files: '- ' };

export function newBody(title: string, language: Language): string[] {
  const initial = (name: keyof typeof taskHeadings) =>
    name === 'subtasks' || name === 'criteria' || name === 'files' ? EMPTY_LISTS[name] : placeholders[name][language];
  const names = Object.keys(taskHeadings) as (keyof typeof taskHeadings)[];
  return [
    `# ${oneLine(title)}`,
    ...names.flatMap((name) => ['', `## ${taskHeadings[name][language]}`, '', initial(name)]),
  ];
}

export const pathOfItem = (text: string): string => /^`(.+?)`(\s|$)/.exec(text)?.[1] ?? text;

function withoutItems(lines: readonly string[], start: number, end: number, items: ListItem[]): string[] {
  const taken = new Set(items.flatMap((item) => Array.from({ length: item.lineCount }, (_, n) => item.line + n)));
  return lines.slice(start, end).filter((_, offset) => !taken.has(start + offset));
}

export function parseBody(lines: readonly string[]): TaskBody {
  const start = (parseFrontMatter(lines)?.closingLine ?? -1) + 1;
  const sections = parseSections(lines, start);
  const checklist = (name: ChecklistName): Checklist => {
    const section = findSection(sections, name);
    const items = parseItems(lines, section);
    return {
      items: items.filter((item) => item.text).map(({ text, done }) => ({ text, done: done ?? false })),
      prose: section ? withoutItems(lines, section.start, section.end, items).join('\n').trim() : '',
    };
  };
  const record = sections.findLast((section) => section.name === 'delivery');
  const isShownElsewhere = (section: (typeof sections)[number]) =>
    section === record ||
    (section.name && section.name in taskHeadings && findSection(sections, section.name) === section);
  const intro = lines.slice(start, sections[0] && sections[0].start - 1).join('\n');

  return {
    intro: intro
      .trim()
      .replace(/^#[^\S\n].*/, '')
      .trim(),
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

/** Replaces a free-text section. No text brings its placeholder back. */
export function setText(file: Lines, name: 'goal' | 'blocker', text: string, language: Language): void {
  const { start, end } = openSection(file, name, language);
  file.splice(start, end - start, text ? text.split('\n').map(escapeLine) : [placeholders[name][language]]);
}

export interface NewItem {
  text: string;
  done?: boolean;
}

/** Replaces a section's list. Prose around it stays, and an item that stays keeps its own lines and its tick. */
export function setList(file: Lines, name: keyof typeof EMPTY_LISTS, wanted: NewItem[], language: Language): void {
  const { start, end } = openSection(file, name, language);
  const existing = parseItems(file.all, { start, end });
  const keyOf = (text: string) => (name === 'files' ? pathOfItem(text) : oneLine(text));
  const known = new Map(existing.map((item) => [keyOf(item.text), item]));
  const bullet = /^[*+]/.exec(file.all[existing[0]?.line ?? -1] ?? '')?.[0] ?? '-';

  const list = wanted.flatMap(({ text, done }) => {
    const kept = known.get(oneLine(text));
    if (kept) {
      const [first = '', ...rest] = file.all.slice(kept.line, kept.line + kept.lineCount);
      return [done === undefined ? first : withTick(first, done), ...rest];
    }
    if (name === 'files') return [`${bullet} \`${oneLine(text)}\``];
    const plain = `${bullet} ${oneLine(text)}`;
    // A checkbox also keeps a criterion such as "Outcome: x" from being read as a delivery field.
    const needsBox = name === 'subtasks' || done !== undefined || escapeLine(plain) !== plain;
    return [needsBox ? `${bullet} [${done ? 'x' : ' '}] ${oneLine(text)}` : plain];
  });

  const at = existing[0]?.line ?? end;
  for (const item of existing.toReversed()) file.splice(item.line, item.lineCount);
  file.splice(at, 0, list.length > 0 ? list : [EMPTY_LISTS[name]]);
}

function withTick(line: string, done: boolean): string {
  return line.replace(ITEM_HEAD, `$1 [${done ? 'x' : ' '}] `);
}

/** Ticks the item at `index` among those that `parseBody` gives. Returns its text, or undefined if there is none. */
export function setTick(file: Lines, name: ChecklistName, index: number, done: boolean): string | undefined {
  const item = parseItems(file.all, findSection(parseSections(file.all), name)).filter((each) => each.text)[index];
  if (item) file.set(item.line, withTick(file.all[item.line] ?? '', done));
  return item?.text;
}

export function appendProgress(file: Lines, entry: string[], language: Language): void {
  const { start, end } = openSection(file, 'progress', language);
  const content = file.all.slice(start, end);
  if (content.every((line) => isFiller(line) || line.trim() === '')) return file.splice(start, end - start, entry);
  file.splice(end, 0, entry);
  for (let line = end - 1; line >= start; line--) if (isPlaceholder(file.all[line] ?? '')) file.splice(line, 1);
}
