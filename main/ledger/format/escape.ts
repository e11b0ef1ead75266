import { deliveryFields } from './words';

const fieldLabels = Object.values(deliveryFields).flatMap((wording) => Object.values(wording));

/** A section heading, a conflict marker, or a delivery field, which the original plugin finds anywhere in a file. */
const STRUCTURE = new RegExp(`^(##\\s|<{7}|>{7}|[=|]{7}(\\s|$)|[-*]\\s*(${fieldLabels.join('|')})\\s*[:：])`, 'i');

/** The original plugin takes every such line for a placeholder, and its next note deletes it. */
const IN_PARENTHESES = /^[(（].*[)）]$/s;

function readsAsStructure(content: string): boolean {
  const bare = content.replace(/^\\+/, '');
  return STRUCTURE.test(bare) || IN_PARENTHESES.test(bare.trimEnd());
}

export const addBackslash = (line: string): string => line.replace(/^\s*/, '$&\\');
export const removeBackslash = (line: string): string => line.replace(/^(\s*)\\/, '$1');

/** Puts a Markdown backslash before a line of somebody's text that would otherwise be read as part of the format. */
export function escapeLine(line: string): string {
  return readsAsStructure(line.trimStart()) ? addBackslash(line) : line;
}

export function unescapeLine(line: string): string {
  return line.includes('\\') && readsAsStructure(line.trimStart()) ? removeBackslash(line) : line;
}

/** Git's whitespace check refuses spaces at the end of a line, and before a tab in its indentation. */
export function withoutStraySpaces(line: string): string {
  return line.trimEnd().replace(/^[ \t]*\t/, (indentation) => indentation.replaceAll(' ', ''));
}

function indented(given: string): string {
  const line = withoutStraySpaces(given);
  if (line === '') return '';
  return `${line.startsWith('\t') ? '\t' : '  '}${escapeLine(line)}`;
}

/** A list item that starts with `head`. Further lines of the text are indented below it. */
export function itemLines(head: string, text: string): string[] {
  const [first = '', ...rest] = text.split('\n');
  return [(head + first).trimEnd(), ...rest.map(indented)];
}

/** The reverse, given the text after the head and the lines below it. `indent` is that of the item's own marker. */
export function itemText(first: string, below: readonly string[], indent = 0): string {
  if (below.length === 0) return first.trim();
  const indentation = new RegExp(`^( {1,${indent + 2}}|\\t)`);
  return [first, ...below.map((line) => unescapeLine(line.replace(indentation, '')))].join('\n').trim();
}
