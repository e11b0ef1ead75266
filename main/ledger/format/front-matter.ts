import type { Lines } from '../../files/lines';

/**
 * The front matter is not YAML: the original plugin reads `title: Fix: issue #12` whole, and so must we. What people
 * bring from YAML (either quotes, comments, block lists, folded text) is understood too.
 */
export type Value = string | string[];

interface Entry {
  value: Value;
  line: number;
  lineCount: number;
  style: 'double' | 'single' | 'plain' | 'block-list';
  comment: string;
}

export interface FrontMatter {
  /** The last duplicate wins. */
  entries: Map<string, Entry>;
  closingLine: number;
}

type Scalar = Pick<Entry, 'style' | 'comment'> & { value: string };

const KEY = /^([A-Za-z_][\w-]*)\s*[:：]\s*/;
const DOUBLE_QUOTED = /^("(?:[^"\\]|\\.)*")(\s+#.*)?$/s;
const SINGLE_QUOTED = /^'((?:[^']|'')*)'(\s+#.*)?$/s;
const LOOSELY_QUOTED = /^["'“‘](.*)["'”’]$/s;
const FLOW_LIST = /^\[(.*?)\](\s+#.*)?$/s;
const FLOW_ITEM = /\s*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^,，]+)/g;
const BLOCK_ITEM = /^\s*[-*]\s+/;
const TEXT_KEYS = new Set(['title', 'description']);

function decodeJson(quoted: string): string {
  if (!quoted.includes('\\')) return quoted.slice(1, -1);
  try {
    return JSON.parse(quoted) as string;
  } catch {
    // A Windows path typed between quotes.
    return quoted.slice(1, -1);
  }
}

function parseScalar(text: string, isFreeText: boolean): Scalar {
  const double = DOUBLE_QUOTED.exec(text);
  if (double) return { value: decodeJson(double[1] ?? ''), style: 'double', comment: double[2] ?? '' };
  const single = SINGLE_QUOTED.exec(text);
  if (single) return { value: single[1]?.replaceAll("''", "'") ?? '', style: 'single', comment: single[2] ?? '' };
  const loose = LOOSELY_QUOTED.exec(text);
  if (loose) return { value: loose[1] ?? '', style: 'double', comment: '' };
  const commentAt = text.search(isFreeText ? /\s#\s/ : /(^|\s)#/);
  const value = commentAt < 0 ? text : text.slice(0, commentAt).trimEnd();
  const comment = text.slice(value.length);
  const isNull = !isFreeText && (value === 'null' || value === '~');
  return { value: isNull ? '' : value, style: 'plain', comment: comment.replace(/^#/, ' #') };
}

function parseEntry(key: string, rest: string, below: string[], line: number): Entry {
  const isFreeText = TEXT_KEYS.has(key);
  const place = { line, lineCount: 1 + below.length };
  const content = below.map((each) => each.trim()).filter((each) => !each.startsWith('#'));
  const itemValue = (item: string) => parseScalar(item.trim(), true).value;

  if (/^[|>][+-]?$/.test(rest)) {
    const value = below.map((each) => each.trim()).join(rest.startsWith('|') ? '\n' : ' ');
    return { ...place, value, style: 'double', comment: '' };
  }
  if (/^(#.*)?$/.test(rest) && content.length > 0 && content.every((each) => BLOCK_ITEM.test(each))) {
    const value = content.map((each) => itemValue(each.replace(BLOCK_ITEM, '')));
    return { ...place, value, style: 'block-list', comment: rest && ` ${rest}` };
  }
  const text = content.length > 0 ? [rest, ...content].join(' ').trim() : rest;
  const list = isFreeText ? null : FLOW_LIST.exec(text);
  if (!list) return { ...place, ...parseScalar(text, isFreeText) };
  const value = (list[1]?.match(FLOW_ITEM) ?? []).map(itemValue).filter(Boolean);
  return { ...place, value, style: 'double', comment: list[2] ?? '' };
}

/** The indented lines and list items that belong to the key above them. */
function linesBelow(lines: readonly string[], start: number, closingLine: number): string[] {
  let end = start;
  for (let index = start; index < closingLine; index++) {
    const line = lines[index] ?? '';
    if (/^\s*(#|$)/.test(line)) continue;
    if (!/^(\s|[-*]\s|\])/.test(line)) break;
    end = index + 1;
  }
  return lines.slice(start, end).map((line) => line || '#');
}

export function parseFrontMatter(lines: readonly string[]): FrontMatter | undefined {
  const openingLine = lines.findIndex((line) => line.trim() !== '');
  if (lines[openingLine]?.trim() !== '---') return undefined;
  const closingLine = lines.findIndex((line, index) => index > openingLine && line.startsWith('---'));
  if (closingLine < 0) return undefined;

  const entries = new Map<string, Entry>();
  for (let index = openingLine + 1; index < closingLine; index++) {
    const line = lines[index] ?? '';
    const match = KEY.exec(line);
    if (!match) continue;
    const key = match[1]?.toLowerCase() ?? '';
    const below = linesBelow(lines, index + 1, closingLine);
    entries.set(key, parseEntry(key, line.slice(match[0].length).trimEnd(), below, index));
    index += below.length;
  }
  return { entries, closingLine };
}

export function textOf(front: FrontMatter | undefined, key: string): string | undefined {
  const value = front?.entries.get(key)?.value;
  return (typeof value === 'string' ? value.trim() : value?.join(', ')) || undefined;
}

export function listOf(front: FrontMatter | undefined, key: string): string[] {
  const entry = front?.entries.get(key);
  if (!entry) return [];
  if (typeof entry.value !== 'string') return entry.value;
  const items = entry.style === 'plain' ? entry.value.split(',') : [entry.value];
  return items.map((item) => item.trim()).filter(Boolean);
}

const isPlainWord = (text: string) => /^[a-z0-9][\w./:-]*$/i.test(text);

/** JSON leaves these two unescaped, and the original plugin ends a line at them. */
const quote = (text: string) => JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');

function formatValue(value: Value, style: Entry['style']): string {
  if (typeof value !== 'string') return `[${value.map(quote).join(', ')}]`;
  if (style === 'plain' && isPlainWord(value)) return value;
  return style === 'single' && quote(value) === `"${value}"` && !value.includes("'") ? `'${value}'` : quote(value);
}

export function formatEntry(key: string, value: Value): string {
  return `${key}: ${formatValue(value, 'double')}`;
}

/**
 * Sets keys in place, in the quoting they had; undefined removes one and a new one goes last. A changed list is always
 * written on one line, the only form that the original plugin reads.
 */
export function setKeys(file: Lines, values: Record<string, Value | undefined>): void {
  for (const [key, value] of Object.entries(values)) {
    const front = parseFrontMatter(file.all);
    if (!front) throw new Error('The file has no front matter.');
    const entry = front.entries.get(key);
    if (!entry) {
      if (value !== undefined) file.splice(front.closingLine, 0, [formatEntry(key, value)]);
    } else if (JSON.stringify(value) !== JSON.stringify(entry.value)) {
      const [first = '', ...below] = file.all.slice(entry.line, entry.line + entry.lineCount);
      file.splice(
        entry.line + 1,
        below.length,
        below.filter((line) => line.trim().startsWith('#')),
      );
      if (value === undefined) {
        file.splice(entry.line, 1);
        // An earlier duplicate would take over.
        setKeys(file, { [key]: undefined });
      } else {
        const name = KEY.exec(first)?.[1] ?? key;
        file.set(entry.line, `${name}: ${formatValue(value, entry.style)}${entry.comment}`);
      }
    }
  }
}
