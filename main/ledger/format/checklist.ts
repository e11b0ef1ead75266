import type { Lines } from '../../text/lines';
import { oneLine } from '../../text/text';
import { type Block, linesIn } from './blocks';
import { escapeLine } from './escape';
import { ITEM_HEAD, type ListItem, readItem } from './list-items';
import { findSection, isFiller, openSection, parseSections, type Section } from './sections';
import type { Language } from '../../text/language';

export type ChecklistName = 'subtasks' | 'criteria';
export type ListName = ChecklistName | 'files';

export const EMPTY_LISTS: Record<ListName, string> = { subtasks: '- [ ]', criteria: '-', files: '-' };

export interface ChecklistItem extends ListItem {
  /** The top-level item that it is nested in. */
  parent: Block | undefined;
  depth: number;
}

export interface NewItem {
  text: string;
  done?: boolean;
}

export const pathOfItem = (text: string): string => /^`(.+?)`(\s|$)/.exec(text)?.[1] ?? text;

/**
 * The top-level items of a section, each followed by the checkboxes nested in it. Nested items with no checkbox are
 * details, and stay in the text of the item that holds them.
 */
export function parseChecklist(lines: readonly string[], section: Section | undefined): ChecklistItem[] {
  const hasBox = (block: Block) => ITEM_HEAD.exec(lines[block.start] ?? '')?.[2] !== undefined;
  const nestedBoxes = (block: Block): Block[] =>
    block.children.flatMap((child) => (child.start > block.start && hasBox(child) ? child : nestedBoxes(child)));

  function flatten(block: Block, parent: Block | undefined, depth: number): ChecklistItem[] {
    const nested = nestedBoxes(block);
    const item = { parent, depth, ...readItem(lines, block, linesIn(nested)) };
    return [item, ...nested.flatMap((child) => flatten(child, parent ?? block, depth + 1))];
  }

  const topLevel = section?.blocks.filter((block) => block.kind === 'item') ?? [];
  return topLevel.flatMap((block) => flatten(block, undefined, 0)).filter((item) => item.text);
}

export function withTick(line: string, done: boolean): string {
  return line.replace(ITEM_HEAD, `$1 [${done ? 'x' : ' '}] `).trimEnd();
}

/** Ticks the item at `index` among those of `parseChecklist`. Returns its text, or undefined if there is none. */
export function setTick(file: Lines, name: ChecklistName, index: number, done: boolean): string | undefined {
  const item = parseChecklist(file.all, findSection(parseSections(file.all), name))[index];
  if (item) file.set(item.start, withTick(file.all[item.start] ?? '', done));
  return item?.text;
}

export const wordsBeforeDetails = (text: string): string =>
  text.split(/\n\s*(?:\n|[-*+]\s|\d+[.)]\s|```|<!--)/, 1).join('');

/** For each wanted item, the existing one that it names: by its whole text, or by the words before its details. */
function matchItems(name: ListName, existing: ChecklistItem[], wanted: NewItem[]): (ChecklistItem | undefined)[] {
  const candidates = new Map<string, ChecklistItem[]>();
  for (const item of existing.toReversed()) {
    const firstLine = item.text.split('\n', 1).join('');
    const keys = name === 'files' ? [pathOfItem(firstLine)] : [item.text, wordsBeforeDetails(item.text), firstLine];
    for (const key of new Set(keys.map(oneLine))) {
      const alike = candidates.get(key) ?? [];
      alike.push(item);
      candidates.set(key, alike);
    }
  }
  const taken = new Set<ChecklistItem | undefined>();
  return wanted.map(({ text }) => {
    const match = candidates.get(oneLine(text))?.findLast((item) => !taken.has(item));
    taken.add(match);
    return match;
  });
}

function newItemLine(name: ListName, marker: string, { text, done }: NewItem): string {
  if (name === 'files') return `${marker} \`${oneLine(text)}\``;
  const plain = `${marker} ${oneLine(text)}`;
  // A checkbox also keeps "Outcome: x" from being read as a delivery field, and "--" as a rule.
  const needsBox = name === 'subtasks' || done !== undefined || escapeLine(plain) !== plain || /^[-*\s]*$/.test(plain);
  return needsBox ? `${marker} [${done ? 'x' : ' '}] ${oneLine(text)}` : plain;
}

/** An item's lines, moved out to the top level. */
function ownLines(lines: readonly string[], { start, end }: Block): string[] {
  const indentation = /^\s*/.exec(lines[start] ?? '')?.[0] ?? '';
  return lines.slice(start, end).map((line) => (line.startsWith(indentation) ? line.slice(indentation.length) : line));
}

/**
 * Replaces a section's list, and returns the lines that are gone. Prose and subheadings stay where they are, and an
 * item that stays keeps its tick and all that is nested in it.
 */
export function setList(file: Lines, name: ListName, wanted: NewItem[], language: Language): string {
  const section = openSection(file, name, language);
  const matches = matchItems(name, parseChecklist(file.all, section), wanted);
  wanted.forEach(({ done }, index) => {
    const line = matches[index]?.start;
    if (line !== undefined && done !== undefined) file.set(line, withTick(file.all[line] ?? '', done));
  });

  const lines = file.all;
  const blocks = section.blocks.filter((block) => block.kind === 'item');
  const matchedLines = new Set(matches.map((match) => match?.start));
  const marker = /^[*+]/.exec(lines[blocks[0]?.start ?? -1] ?? '')?.[0] ?? '-';
  // The items that keep their order stay in place. Each of the others goes below the one wanted before it.
  const staying = new Set<number>();
  const arrivals = new Map<number, string[]>();
  let place = blocks[0]?.start ?? section.end;
  for (const [index, item] of wanted.entries()) {
    const match = matches[index];
    if (match?.parent && matchedLines.has(match.parent.start)) continue;
    if (match && !match.parent && match.start >= place) {
      staying.add(match.start);
      place = match.end;
      continue;
    }
    const arriving = arrivals.get(place) ?? [];
    arriving.push(...(match ? ownLines(lines, match) : [newItemLine(name, marker, item)]));
    arrivals.set(place, arriving);
  }
  if (wanted.length === 0) arrivals.set(place, [EMPTY_LISTS[name]]);
  const followsProse = blocks.length === 0 && section.end > section.start;
  if (followsProse) arrivals.get(place)?.unshift('');

  const leaving = linesIn(blocks.filter((block) => !staying.has(block.start)));
  const kept = linesIn(matches.filter((match) => match !== undefined));
  const gone = lines.filter((line, index) => leaving.has(index) && !kept.has(index) && !isFiller(line));
  file.rearrange(leaving, arrivals);
  return gone.join('\n');
}
