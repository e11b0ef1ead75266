import { deliveryFields, isPlaceholder } from './words';

const fieldLabels = Object.values(deliveryFields).flatMap((wording) => Object.values(wording));

/** A section heading, a conflict marker, or a delivery field, which the original plugin finds anywhere in a file. */
const STRUCTURE = new RegExp(`^(##\\s|<{7}|>{7}|[-*]\\s*(${fieldLabels.join('|')})\\s*[:：])`, 'i');

function readsAsStructure(content: string): boolean {
  const bare = content.replace(/^\\+/, '');
  return STRUCTURE.test(bare) || isPlaceholder(bare);
}

/** Puts a Markdown backslash before a line of somebody's text that would otherwise be read as part of the format. */
export function escapeLine(line: string): string {
  return readsAsStructure(line.trimStart()) ? line.replace(/^\s*/, '$&\\') : line;
}

export function unescapeLine(line: string): string {
  if (!line.includes('\\')) return line;
  const content = line.trimStart();
  return content.startsWith('\\') && readsAsStructure(content) ? line.replace('\\', '') : line;
}

/** A list item that starts with `head`. Further lines of the text are indented below it. */
export function itemLines(head: string, text: string): string[] {
  const [first = '', ...rest] = text.split('\n');
  return [head + first, ...rest.map((line) => `  ${escapeLine(line)}`)];
}

/** The reverse, given the text after the head and the indented lines. */
export function itemText(first: string, below: readonly string[]): string {
  if (below.length === 0) return first.trim();
  return [first, ...below.map((line) => unescapeLine(line.replace(/^( {1,2}|\t)/, '')))].join('\n').trim();
}
