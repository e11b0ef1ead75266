import { createScanner, getNodeValue, type JSONPath, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { usualLineEnd } from './lines';
import { refusal } from './refusal';

// Edits that can be undone to the byte. The library's own `modify` reformats the neighbouring lines.

/** Sets the key at `path`, or with `isItem` adds to the list there. */
export interface JsonEntry {
  path: string[];
  value: unknown;
  isItem?: boolean;
}

export interface AddedEntry extends JsonEntry {
  /** How much of the path was there already, and the text of a value that was replaced. */
  depth: number;
  replaced?: string;
}

function treeOf(text: string, file: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  if (tree?.type === 'object' && errors.length === 0) return tree;
  throw refusal('files.not-json', { file, line: text.slice(0, errors[0]?.offset).split('\n').length });
}

/** Of two equal keys the last counts, as it does for whoever reads the file. The library's own search takes the first. */
function nodeAt(tree: Node, path: JSONPath): Node | undefined {
  const childOf = (node: Node | undefined, step: string | number) => {
    if (typeof step === 'number') return node?.type === 'array' ? node.children?.[step] : undefined;
    if (node?.type !== 'object') return undefined;
    return node.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  };
  return path.reduce(childOf, tree);
}

/** Undefined where the file has nothing at that path. */
export function valueAt(text: string, path: JSONPath, file: string): unknown {
  const node = nodeAt(treeOf(text, file), path);
  return node && getNodeValue(node);
}

const endOf = (node: Node) => node.offset + node.length;
const holds = (node: Node, value: unknown) => JSON.stringify(getNodeValue(node)) === JSON.stringify(value);
const splice = (text: string, start: number, end: number, inserted = '') =>
  text.slice(0, start) + inserted + text.slice(end);
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

const COMMENT_TO_LINE_END = /^[ \t]*,?[ \t]*(\/\/.*|\/\*((?!\*\/).)*\*\/[ \t]*)(?=\r?\n)/;

const indentUnit = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

function insert(text: string, container: Node, key: string | undefined, value: unknown): string {
  const unit = indentUnit(text);
  const outer = usualLineEnd(text) + indentAt(text, container.offset);
  const member =
    `\n${key === undefined ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, unit)}`.replaceAll(
      '\n',
      outer + unit,
    );
  const last = container.children?.at(-1);
  if (!last) return splice(text, container.offset + 1, container.offset + 1, member + outer);
  const end = endOf(last);
  const remark = COMMENT_TO_LINE_END.exec(text.slice(end))?.[0];
  if (remark === undefined) return splice(text, end, end, `,${member}`);
  // A comment beside the last member is about that member, so it stays on its line.
  const hasComma = remark.trimStart().startsWith(',');
  return splice(text, end, end + remark.length, hasComma ? `${remark}${member},` : `,${remark}${member}`);
}

/** Where the comma between two members is, or after the last one. A comment may hold commas too. */
function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const commaBefore = previous && commaAfter(text, previous);
  const start = text.slice(0, node.offset).trimEnd().length;
  if (commaBefore === start - 1) return splice(text, commaBefore, endOf(node));

  // A comment on the line above ends at the line break, so that must stay unless another follows.
  const endsLine = previous !== undefined && /^,?\r?\n/.test(text.slice(endOf(node)));
  const from = endsLine || node.parent?.offset === start - 1 ? start : node.offset;
  const comma = commaAfter(text, node);
  if (comma !== undefined) return splice(splice(text, comma, comma + 1), from, endOf(node));
  if (commaBefore !== undefined) return splice(splice(text, from, endOf(node)), commaBefore, commaBefore + 1);
  const closingBreak = /^\r?\n[ \t]*/.exec(text.slice(endOf(node)))?.[0] ?? '';
  return splice(text, from, endOf(node) + closingBreak.length);
}

/** `added` is undefined when the file already has the entry. */
export function addEntry(text: string, entry: JsonEntry, file: string): { text: string; added?: AddedEntry } {
  const { path, value, isItem } = entry;
  const tree = treeOf(text, file);
  let depth = path.length;
  while (!nodeAt(tree, path.slice(0, depth))) depth--;
  const node = nodeAt(tree, path.slice(0, depth)) as Node;
  const added = { ...entry, depth };
  if (depth === path.length && !isItem) {
    if (holds(node, value)) return { text };
    return {
      text: splice(text, node.offset, endOf(node), JSON.stringify(value)),
      added: { ...added, replaced: text.slice(node.offset, endOf(node)) },
    };
  }
  if (node.type !== (depth === path.length ? 'array' : 'object')) {
    throw refusal('files.unexpected-json', { file, key: path.slice(0, depth).join('.') });
  }
  if (depth === path.length) {
    return node.children?.some((child) => holds(child, value))
      ? { text }
      : { text: insert(text, node, undefined, value), added };
  }
  const nested = path.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), isItem ? [value] : value);
  return { text: insert(text, node, path[depth], nested), added };
}

/** Puts a value in place of the one at `path`, laid out like the rest of the file. */
export function replaceAt(text: string, path: JSONPath, value: unknown, file: string): string {
  const node = nodeAt(treeOf(text, file), path);
  if (!node) return text;
  const lineStart = usualLineEnd(text) + indentAt(text, node.offset);
  return splice(
    text,
    node.offset,
    endOf(node),
    JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineStart),
  );
}

/** Takes a value out or puts back what it replaced, and then each container below `depth` that is left empty. */
export function removeAt(
  text: string,
  path: JSONPath,
  { depth, replaced }: Pick<AddedEntry, 'depth' | 'replaced'>,
  file: string,
): string {
  const node = nodeAt(treeOf(text, file), path);
  if (!node) return text;
  let result = replaced === undefined ? remove(text, node) : splice(text, node.offset, endOf(node), replaced);
  for (let length = path.length - 1; length > depth; length--) {
    const container = nodeAt(treeOf(result, file), path.slice(0, length));
    if (container?.children?.length !== 0) break;
    // A comment that the user wrote in it keeps it.
    if (result.slice(container.offset + 1, endOf(container) - 1).trim() !== '') break;
    result = remove(result, container);
  }
  return result;
}

/** Undoes `addEntry`, if the value is still the one that was added. */
export function removeEntry(text: string, added: AddedEntry, file: string): string {
  const { path, value, isItem } = added;
  const node = nodeAt(treeOf(text, file), path);
  if (!node) return text;
  if (!isItem) return holds(node, value) ? removeAt(text, path, added, file) : text;
  const index = node.children?.findIndex((child) => holds(child, value)) ?? -1;
  return index < 0 ? text : removeAt(text, [...path, index], added, file);
}
