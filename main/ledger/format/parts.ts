import type { Language } from '../../text/language';
import { type Lines, withoutLines } from '../../text/lines';
import { oneLine } from '../../text/text';
import { linesIn, parseBlocks } from './blocks';
import type { ChecklistName } from './checklist';
import { escapeLine } from './escape';
import { setKeys } from './front-matter';
import { ITEM_HEAD } from './list-items';
import { contentRange, findSection, parseOutline, parseSections, type Section, sectionText } from './sections';
import type { Task } from './task';
import { setText } from './task-body';

/** Each part of a task that is edited by itself, as a text. A list is Markdown, and predecessors are a slug to a line. */
export type Parts = Record<'title' | 'goal' | ChecklistName | 'priority' | 'depends_on', string>;
export type Part = keyof Parts;

/** A list that is indented as a whole is moved out, or trimming it would nest its other items in the first. */
function listText(lines: readonly string[], section: Section | undefined): string {
  if (!section) return '';
  const indentation = /^ */.exec(lines[contentRange(lines, section).start] ?? '')?.[0] ?? '';
  const movedOut = lines.map((line) => (line.startsWith(indentation) ? line.slice(indentation.length) : line));
  return sectionText(movedOut, section);
}

export function partsOf(task: Task, lines: readonly string[]): Parts {
  const sections = parseSections(lines);
  return {
    title: task.title,
    goal: sectionText(lines, findSection(sections, 'goal')),
    criteria: listText(lines, findSection(sections, 'criteria')),
    subtasks: listText(lines, findSection(sections, 'subtasks')),
    priority: task.priority,
    depends_on: task.dependsOn.join('\n'),
  };
}

/** The heading follows the title, unless somebody has given it words of its own. */
export function setTitle(file: Lines, before: string, title: string): void {
  const heading = parseOutline(file.all).title;
  if (heading && (heading.text === oneLine(before) || file.all[heading.start] === `# ${oneLine(before)}`)) {
    file.splice(heading.start, heading.end - heading.start, [`# ${oneLine(title)}`]);
  }
  setKeys(file, { title });
}

function asItem(line: string): string {
  // Without a checkbox, "- Outcome: x" would be taken for a field of the delivery record.
  if (ITEM_HEAD.test(line)) return escapeLine(line) === line ? line : line.replace(ITEM_HEAD, '$1 [ ] ');
  return /^\[[ xX]\]\s/.test(line) ? `- ${line}` : `- [ ] ${line}`;
}

/** A new line that was typed without a marker is an item. Only in a list that has paragraphs can it be a paragraph. */
function withMarkers(text: string, before: string[]): string {
  const lines = text.split('\n');
  const hasProse = parseBlocks(before).some(({ kind }) => kind === 'text');
  const others = linesIn(parseBlocks(lines).filter(({ kind }) => (kind === 'text' ? hasProse : kind !== 'item')));
  const old = new Set(before);
  return lines
    .map((line, index) => (/^\S/.test(line) && !others.has(index) && !old.has(line) ? asItem(line) : line))
    .join('\n');
}

/** Replaces a list with its Markdown as edited, nesting and all. Returns the lines that are gone. */
export function setListText(file: Lines, name: ChecklistName, text: string, language: Language): string {
  const before = listText(file.all, findSection(parseSections(file.all), name)).split('\n');
  const after = withMarkers(text, before);
  setText(file, name, after, language);
  return withoutLines(before, after.split('\n')).join('\n');
}
