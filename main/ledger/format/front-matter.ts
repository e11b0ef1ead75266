import type { Lines } from '../../text/lines';

/**
 * The front matter is not YAML: the original plugin reads `title: Fix: issue #12` whole, and so must we. What people
 * bring from YAML (either quotes, comments, block lists, folded text) is understood too.
 */
export type Value = string | string[];

interface StyledValue {
  value: Value;
  style: 'double' | 'single' | 'plain' | 'block-list';
  comment: string;
}

interface Entry extends StyledValue {
  line: number;
  lineCount: number;
}

export interface FrontMatter {
  /** The last duplicate wins. */
  entries: Map<string, Entry>;
  closingLine: number;
}

type Scalar = StyledValue & { value: string };

const KEY = /^([A-Za-z_][\w-]*)\s*[:：]\s*/;
const DOUBLE_QUOTED = /^("(?:[^"\\]|\\.)*")(\s+#.*)?$/s;
const SINGLE_QUOTED = /^'((?:[^']|'')*)'(\s+#.*)?$/s;
const FLOW_LIST = /^\[((?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^"'])*?)\](\s+#.*)?$/s;
const LOOSE_FLOW_LIST = /^\[(.*?)\](\s+#.*)?$/s;
const FLOW_ITEM = /\s*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^,，]+)/g;
const BLOCK_ITEM = /^\s*[-*]\s+/;
const BLOCK_TEXT = /^[|>][-+\d]{0,2}(\s+#.*)?$/;
const NEEDS_ESCAPES = /["\\]/;
const TEXT_KEYS = new Set(['title', 'description']);

const PRETTIER_WIDTH = 80;
const PRETTIER_IGNORE = '# prettier-ignore';

function decodeJson(quoted: string): string {
  if (!quoted.includes('\\')) return quoted.slice(1, -1);
  try {
    return JSON.parse(quoted) as string;
  } catch {
    // A Windows path typed between quotes.
    return quoted.slice(1, -1);
  }
}

/** Whether the first quote ends before the text does, as in `"Save" ignores "Enter"`. An apostrophe ends nothing. */
function closesEarly(inner: string): boolean {
  const first = inner.replace(/(?<=\p{L})['’](?=\p{L})/gu, '').match(/(^|\s)?["'“”‘’]/);
  return first !== null && first[1] === undefined && !/[“‘]/.test(first[0]);
}

/** In free text a `#` is part of the words, as in "Fix #12" or "Cap the # of retries". */
function parseScalar(text: string, isFreeText: boolean): Scalar {
  const double = DOUBLE_QUOTED.exec(text);
  if (double) return { value: decodeJson(double[1] ?? ''), style: 'double', comment: double[2] ?? '' };
  const single = SINGLE_QUOTED.exec(text);
  if (single) return { value: single[1]?.replaceAll("''", "'") ?? '', style: 'single', comment: single[2] ?? '' };
  const loose = /^["'“‘](.*)["'”’]$/s.exec(text)?.[1];
  if (loose !== undefined && !closesEarly(loose)) return { value: loose, style: 'double', comment: '' };
  if (isFreeText) return { value: text, style: 'plain', comment: '' };
  const commentAt = text.search(/(^|\s)#/);
  const value = commentAt < 0 ? text : text.slice(0, commentAt).trimEnd();
  const comment = text.slice(value.length).replace(/^#/, ' #');
  return { value: value === 'null' || value === '~' ? '' : value, style: 'plain', comment };
}

/** Lines become spaces, and an empty line a line break. */
function fold(lines: string[]): string {
  return lines
    .map((line) => line.trim())
    .join('\n')
    .trim()
    .replace(/\n(\n*)/g, (_, emptyLines: string) => emptyLines || ' ');
}

function blockText(header: string, below: string[]): string {
  if (header.startsWith('>')) return fold(below);
  const indent = below.find((line) => line.trim())?.search(/\S/) ?? 0;
  return below.map((line) => line.slice(Math.min(indent, line.search(/\S|$/)))).join('\n');
}

const isComment = (line: string, isFreeText: boolean) => (isFreeText ? /^#/ : /^\s*#/).test(line);

function parseValue(rest: string, below: string[], isFreeText: boolean): StyledValue {
  const content = below.filter((each) => !isComment(each, isFreeText));
  const itemValue = (item: string) => parseScalar(item.trim(), false).value;

  if (BLOCK_TEXT.test(rest)) return { value: blockText(rest, content), style: 'double', comment: '' };
  const items = content.filter((each) => each.trim());
  if (/^(#.*)?$/.test(rest) && items.length > 0 && items.every((each) => BLOCK_ITEM.test(each))) {
    const value = items.map((each) => itemValue(each.replace(BLOCK_ITEM, '')));
    return { value, style: 'block-list', comment: rest && ` ${rest}` };
  }
  const text = content.length > 0 ? fold([rest, ...content]) : rest;
  const list = isFreeText ? null : (FLOW_LIST.exec(text) ?? LOOSE_FLOW_LIST.exec(text));
  if (!list) return parseScalar(text, isFreeText);
  const value = (list[1]?.match(FLOW_ITEM) ?? []).map(itemValue).filter(Boolean);
  return { value, style: 'double', comment: list[2] ?? '' };
}

/** The indented lines and list items that belong to the key above them. */
function linesBelow(lines: readonly string[], start: number, closingLine: number, isFreeText: boolean): string[] {
  let end = start;
  for (let index = start; index < closingLine; index++) {
    const line = lines[index] ?? '';
    if (line.trim() === '' || isComment(line, isFreeText)) continue;
    if (!/^(\s|[-*]\s|\])/.test(line)) break;
    end = index + 1;
  }
  return lines.slice(start, end);
}

/** With `wanted`, only those keys are read. */
export function parseFrontMatter(lines: readonly string[], wanted?: ReadonlySet<string>): FrontMatter | undefined {
  const openingLine = lines.findIndex((line) => line.trim() !== '');
  if (lines[openingLine]?.trim() !== '---') return undefined;
  const closingLine = lines.findIndex((line, index) => index > openingLine && line.startsWith('---'));
  if (closingLine < 0) return undefined;

  const entries = new Map<string, Entry>();
  for (let index = openingLine + 1; index < closingLine; index++) {
    const line = lines[index] ?? '';
    const match = KEY.exec(line);
    const key = match?.[1]?.toLowerCase() ?? '';
    if (!match || wanted?.has(key) === false) continue;
    const isFreeText = TEXT_KEYS.has(key);
    const below = linesBelow(lines, index + 1, closingLine, isFreeText);
    const { value, style, comment } = parseValue(line.slice(match[0].length).trimEnd(), below, isFreeText);
    entries.set(key, { value, style, comment, line: index, lineCount: 1 + below.length });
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

const isPlainWord = (text: string) => /^[a-z0-9][\w./:-]*$/i.test(text) && text !== 'null';

/**
 * The original plugin does not decode escapes, so a text with double quotes or backslashes goes between single quotes
 * where it can. JSON leaves the two Unicode line separators unescaped, and that plugin ends a line at them.
 */
function quote(text: string, prefersSingle = false): string {
  const fitsSingle = !/['\p{Cc}\u2028\u2029]/u.test(text);
  if (fitsSingle && (prefersSingle || NEEDS_ESCAPES.test(text))) return `'${text}'`;
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

function formatValue(value: Value, style: Entry['style']): string {
  if (typeof value !== 'string') return `[${value.map((item) => quote(item)).join(', ')}]`;
  return style === 'plain' && isPlainWord(value) ? value : quote(value, style === 'single');
}

/** Prettier would break a long list over lines, or requote a text, in ways that the original plugin misreads. */
function needsShielding(line: string, value: Value): boolean {
  const width = line.replace(/[^ -\u024f]/g, '..').length;
  return line.includes('\\"') || (typeof value !== 'string' && width > PRETTIER_WIDTH);
}

function entryLines(name: string, value: Value, old?: Entry): string[] {
  const wasForcedSingle = old?.style === 'single' && NEEDS_ESCAPES.test(String(old.value));
  const style = !old || wasForcedSingle ? 'double' : old.style;
  const line = `${name}: ${formatValue(value, style)}${old?.comment ?? ''}`;
  return needsShielding(line, value) ? [PRETTIER_IGNORE, line] : [line];
}

function setKey(file: Lines, key: string, value: Value | undefined): void {
  const front = parseFrontMatter(file.all);
  if (!front) throw new Error('The file has no front matter.');
  const entry = front.entries.get(key);
  if (!entry) {
    if (value !== undefined) file.splice(front.closingLine, 0, entryLines(key, value));
    return;
  }
  if (JSON.stringify(value) === JSON.stringify(entry.value)) return;

  const [first = '', ...below] = file.all.slice(entry.line, entry.line + entry.lineCount);
  const comments = below.filter((line) => isComment(line, TEXT_KEYS.has(key)));
  file.splice(entry.line + 1, below.length, comments);
  const lines = value === undefined ? [] : entryLines(KEY.exec(first)?.[1] ?? key, value, entry);
  const start = file.all[entry.line - 1] === PRETTIER_IGNORE ? entry.line - 1 : entry.line;
  // Setting the key's own line keeps its line ending.
  const own = lines.pop();
  if (own === undefined) file.splice(entry.line, 1);
  else file.set(entry.line, own);
  file.splice(start, entry.line - start, lines);
  // An earlier duplicate would take over.
  if (value === undefined) setKey(file, key, undefined);
}

/**
 * Sets keys in place, in the quoting they had; undefined removes one and a new one goes last. A changed list is always
 * written on one line, the only form that the original plugin reads.
 */
export function setKeys(file: Lines, values: Record<string, Value | undefined>): void {
  for (const [key, value] of Object.entries(values)) setKey(file, key, value);
}
