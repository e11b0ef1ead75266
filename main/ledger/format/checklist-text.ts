import type { Checklist } from './task-body';

/** A checklist as an agent reads it. Criteria are numbered, because a submission names those that it meets by number. */
export function checklistText({ items, prose }: Checklist, isNumbered: boolean): string {
  const lines = items.map(({ text, done, depth }, index) => {
    return `${'  '.repeat(depth)}${isNumbered ? `${index + 1}.` : '-'} [${done ? 'x' : ' '}] ${text}`;
  });
  return [prose, ...lines].filter(Boolean).join('\n');
}
