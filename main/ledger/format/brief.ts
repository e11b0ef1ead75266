import { newBlockParser } from '../../text/markdown';
import { normalise, oneLine } from '../../text/text';
import { linesIn } from './blocks';
import { wordsBeforeDetails } from './checklist';
import { addBackslash, removeBackslash } from './escape';
import { ITEM_HEAD } from './list-items';
import type { TaskBody } from './task-body';

/** What somebody asks for, written as one text. */
export interface Brief {
  title: string;
  goal: string;
  /** Each starts with `[ ]` or `[x]`. */
  criteria: string[];
}

const CRITERION = /^\s*[-*+]\s+\[([ xX])\]\s+(\S.*)$/;
/** A backslash before the marker keeps such a line in the goal. */
const looksLikeCriterion = (line: string) => CRITERION.test(line.replace(/^(\s*)\\+/, '$1'));

/** The lines of code fences, at any depth. One that is never closed runs to the end. */
function fencedLines(lines: string[]): Set<number> {
  const tokens = newBlockParser().disable('html_block').parse(lines.join('\n'), {});
  return linesIn(tokens.flatMap(({ type, map }) => (type === 'fence' && map ? { start: map[0], end: map[1] } : [])));
}

/** The first line is the title, the checkbox lines outside code fences are the criteria, and the rest is the goal. */
export function parseBrief(text: string): Brief {
  const lines = normalise(text).split('\n');
  const fenced = fencedLines(lines);
  const criteria: string[] = [];
  const goal: string[] = [];
  let title = '';
  let previous: 'criterion' | 'other' = 'other';

  for (const [index, line] of lines.entries()) {
    const [, tick = '', words] = CRITERION.exec(line) ?? [];
    const isWrapped = previous === 'criterion' && /^\s+\S/.test(line) && !ITEM_HEAD.test(line);
    const isSpareGap = previous === 'criterion' && line === '' && goal.at(-1) === '';
    previous = 'other';
    if (fenced.has(index)) {
      goal.push(line);
    } else if (index === 0 && !words) {
      // Without a space it is no heading's mark, but part of a word such as "#482".
      title = line.replace(/^#+(\s+|$)/, '');
    } else if (words) {
      // A bare checklist is named after its first item, which still has to be met.
      if (index === 0) title = words;
      criteria.push(`[${tick.toLowerCase()}] ${words}`);
      previous = 'criterion';
    } else if (isWrapped) {
      criteria.push(`${criteria.pop() ?? ''} ${line.trim()}`);
      previous = 'criterion';
    } else if (!isSpareGap) {
      goal.push(looksLikeCriterion(line) ? removeBackslash(line) : line);
    }
  }
  return { title, goal: goal.join('\n').trim(), criteria };
}

/** A task's own brief. The details below a criterion are left out, and stay with it through an edit. */
export function briefOf(title: string, { goal, criteria }: Pick<TaskBody, 'goal' | 'criteria'>): Brief {
  const items = criteria.items.map(({ text, done }) => `[${done ? 'x' : ' '}] ${oneLine(wordsBeforeDetails(text))}`);
  return { title: oneLine(title), goal, criteria: items };
}

export const criteriaText = (criteria: string[]): string => criteria.map((item) => `- ${oneLine(item)}`).join('\n');
export const criteriaIn = (text: string): string[] =>
  text ? text.split('\n').map((line) => line.slice('- '.length)) : [];

/** The text that `parseBrief` reads as this brief. The criteria come first, where no open fence can swallow them. */
export function briefText({ title, goal, criteria }: Brief): string {
  const lines = goal.split('\n');
  const fenced = fencedLines(lines);
  const escaped = lines.map((line, index) =>
    looksLikeCriterion(line) && !fenced.has(index) ? addBackslash(line) : line,
  );
  return [`# ${title}`, criteriaText(criteria), escaped.join('\n')].filter(Boolean).join('\n\n');
}
