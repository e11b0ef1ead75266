// What the readers of trackers share. Their records are written by many versions of a tool, and by hand.
import { splitLines } from '../text/lines';
import { message } from '../text/message';
import { normalise } from '../text/text';
import { cannotRead } from '../fs/errors';
import { sourceLimits } from './limits';
import type { ItemState, SourceItem } from './types';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Ids are numbers in some files and strings in others. Anything else counts as not given. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? normalise(String(value)) : '';

/** A lone value counts as a list of one. */
export const valuesOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

export const paragraphs = (...values: unknown[]): string => values.map(textOf).filter(Boolean).join('\n\n');

export function assertItemCount(path: string, count: number): void {
  const limit = sourceLimits.items;
  if (count > limit) throw cannotRead(path, message('sources.too-many-items', { limit }));
}

/** Each tool lets a project name states of its own. */
const STATE_NAMES: [ItemState, RegExp][] = [
  ['done', /^(done|closed|completed?|finished|resolved|shipped|released|已?完成)$/],
  ['dropped', /^(cancell?ed|dropped|rejected|abandoned|wont ?(do|fix)|已?取消)$/],
  ['review', /^((in|needs|awaiting|pending|under|ready for|for|to|code|human) )*review$|^待?(审核|评审|验收)$/],
  ['blocked', /^(blocked|deferred|on hold|waiting|阻塞)$/],
  ['doing', /^(in ?progress|doing|started|active|wip|hooked|testing|进行中)$/],
];

/** A name that is not known counts as to do, so that no work is hidden. */
export function stateNamed(status: unknown): ItemState {
  const words =
    textOf(status)
      .normalize('NFKC')
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/\p{L}+/gu) ?? [];
  return STATE_NAMES.find(([, names]) => names.test(words.join(' ')))?.[0] ?? 'todo';
}

const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[([ xX])\]\s*)?(?:#\d+\s+)?/;

/** One for each list item or paragraph. A text with no list has one on each line. */
export function criteriaIn(text: string): SourceItem['criteria'] {
  const lines = splitLines(text);
  const hasList = lines.some((line) => LIST_MARKER.test(line));
  const criteria: SourceItem['criteria'] = [];
  for (const [index, line] of lines.entries()) {
    const [marker = '', mark = ' '] = LIST_MARKER.exec(line) ?? [];
    const words = line.slice(marker.length).trim();
    if (words === '') continue;
    const wrapped = hasList && !marker && lines[index - 1]?.trim() ? criteria.at(-1) : undefined;
    if (wrapped) wrapped.text += ` ${words}`;
    else criteria.push({ text: words, isMet: mark !== ' ' });
  }
  return criteria;
}
