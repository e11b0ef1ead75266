import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { usualLineEnd } from '../files/lines';
import { Refusal } from '../files/refusal';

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
  throw new Refusal(
    'unreadable',
    `${file}:${text.slice(0, errors[0]?.offset).split('\n').length} is not valid JSON. It was left as it is.`,
  );
}

const endOf = (node: Node) => node.offset + node.length;
const holds = (node: Node, value: unknown) => JSON.stringify(getNodeValue(node)) === JSON.stringify(value);
const splice = (text: string, start: number, end: number, inserted = '') =>
  text.slice(0, start) + inserted + text.slice(end);
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

function insert(text: string, container: Node, key: string | undefined, value: unknown): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = usualLineEnd(text) + indentAt(text, container.offset);
  const member =
    `\n${key === undefined ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, unit)}`.replaceAll(
      '\n',
      outer + unit,
    );
  const last = container.children?.at(-1);
  return last
    ? splice(text, endOf(last), endOf(last), `,${member}`)
    : splice(text, container.offset + 1, container.offset + 1, member + outer);
}

function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const start = text.slice(0, node.offset).trimEnd().length;
  const after = text.slice(endOf(node));
  if (text[start - 1] === ',') return splice(text, start - 1, endOf(node));
  // A comment on the line above ends at the line break, so that must stay.
  const from = '{['.includes(text[start - 1] ?? '') ? start : node.offset;
  const comma = /^\s*,/.exec(after)?.[0];
  if (comma ?? siblings.length === 1)
    return splice(text, from, endOf(node) + (comma ?? /^\r?\n[ \t]*/.exec(after)?.[0] ?? '').length);
  const commaAt = text.indexOf(',', endOf(siblings.at(-2) ?? node));
  return splice(splice(text, from, endOf(node)), commaAt, commaAt + 1);
}

/** `added` is undefined when the file already has the entry. */
export function addEntry(text: string, entry: JsonEntry, file: string): { text: string; added?: AddedEntry } {
  const { path, value, isItem } = entry;
  const tree = treeOf(text, file);
  let depth = path.length;
  while (!findNodeAtLocation(tree, path.slice(0, depth))) depth--;
  const node = findNodeAtLocation(tree, path.slice(0, depth)) as Node;
  const added = { ...entry, depth };
  if (depth === path.length && !isItem) {
    if (holds(node, value)) return { text };
    return {
      text: splice(text, node.offset, endOf(node), JSON.stringify(value)),
      added: { ...added, replaced: text.slice(node.offset, endOf(node)) },
    };
  }
  if (node.type !== (depth === path.length ? 'array' : 'object')) {
    throw new Refusal(
      'unreadable',
      `"${path.slice(0, depth).join('.')}" in ${file} is not what its host expects. The file was left as it is.`,
    );
  }
  if (depth === path.length)
    return node.children?.some((child) => holds(child, value))
      ? { text }
      : { text: insert(text, node, undefined, value), added };
  const nested = path.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), isItem ? [value] : value);
  return { text: insert(text, node, path[depth], nested), added };
}

/** Takes the entry out, and the containers made for it unless something else has moved in. */
export function removeEntry(text: string, { path, value, isItem, depth, replaced }: AddedEntry, file: string): string {
  const at = findNodeAtLocation(treeOf(text, file), path);
  const node = isItem ? at?.children?.find((child) => holds(child, value)) : at;
  // A setting of the host's own that the user has changed since is theirs again.
  if (!node || (typeof value !== 'object' && !holds(node, value) && !path.at(-1)?.includes('ledgerbar'))) return text;
  let result = replaced === undefined ? remove(text, node) : splice(text, node.offset, endOf(node), replaced);
  for (let length = path.length - Number(!isItem); length > depth; length--) {
    const container = findNodeAtLocation(treeOf(result, file), path.slice(0, length));
    if (container?.children?.length === 0) result = remove(result, container);
  }
  return result;
}
