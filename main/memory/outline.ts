import { splitLines } from '../text/lines';
import { maskTag, newBlockParser, opensComment, type Token } from '../text/markdown';

/** Past this depth, which is some fifty nested lists, the parser skips the rest of the file. */
const MAX_NESTING = 100;

const markdown = newBlockParser({ maxNesting: MAX_NESTING }).enable('table');

/** Lines are 1-based and a span includes its last line. */
export interface Span {
  line: number;
  endLine: number;
}

export interface Section extends Span {
  heading: string;
  level: number;
}

export interface Entry extends Span {
  /** The entry that it is nested in. */
  parent: Entry | undefined;
  isNumbered: boolean;
  /** Its own paragraphs and other blocks, without the entries nested in it. */
  parts: Span[];
}

export interface Block extends Span {
  kind: 'heading' | 'entry' | 'rule' | 'comment' | 'other';
}

export interface Outline {
  lines: string[];
  /** The first heading, if it is of level 1. It is a section too only where there are others of that level. */
  title: string | undefined;
  frontMatter: Span | undefined;
  /** Each runs to the next heading of its rank or higher, so it includes its subsections. */
  sections: Section[];
  /** List items at every depth, each before those nested in it. */
  entries: Entry[];
  /** The whole text, in order, as pieces that must not be cut. */
  blocks: Block[];
  /** Code and comments: what looks like a heading or an entry in them is neither. */
  literals: Span[];
  isTooDeep: boolean;
}

export const holds = ({ line, endLine }: Span, at: number): boolean => at >= line && at <= endLine;

export const isBlank = (line: string | undefined): boolean => !line?.trim();

export function withoutBlankEnd(lines: string[], { line, endLine }: Span): Span {
  let last = endLine;
  while (last > line && isBlank(lines[last - 1])) last--;
  return { line, endLine: last };
}

function frontMatterOf(lines: string[]): Span | undefined {
  const end =
    lines[0]?.trimEnd() === '---' ? lines.findIndex((line, index) => index > 0 && /^(---|\.\.\.)\s*$/.test(line)) : -1;
  return end > 0 && /^(#|[\w-]+\s*:)/.test(lines[1] ?? '') ? { line: 1, endLine: end + 1 } : undefined;
}

/** CommonMark lets unindented text continue an item. It may as well be prose, so no edit of the entry takes it. */
function withoutLazyLines(lines: string[], { line, endLine }: Span): Span {
  const lazy = lines.slice(line, endLine).findIndex((text) => /^\S/.test(text));
  return { line, endLine: lazy < 0 ? endLine : line + lazy };
}

function kindOf({ type, content }: Token): Block['kind'] {
  if (type === 'heading_open') return 'heading';
  if (type === 'hr') return 'rule';
  return type === 'html_block' && opensComment(content) ? 'comment' : 'other';
}

/** Ends each heading's span where the next one of its rank or higher starts. */
function closeSections(headings: Section[]): void {
  const open: Section[] = [];
  for (const section of headings) {
    for (let last = open.at(-1); last && last.level >= section.level; last = open.at(-1)) {
      last.endLine = section.line - 1;
      open.pop();
    }
    open.push(section);
  }
}

/**
 * CommonMark makes a heading of any text right above `---`, but people and models also write a rule that way. It is a
 * rule where the text is not set off as a heading is, ends as a sentence does, or would head nothing.
 */
function isRuleUnderText({ type, map, level }: Token, lines: string[]): boolean {
  if (type !== 'heading_open' || !map) return false;
  const underline = map[1] - 1;
  if (lines[underline]?.trim() !== '---') return false;
  if (level > 0 || !isBlank(lines[underline - 2])) return true;
  if (/[.!。！]\s*$/.test(lines[underline - 1] ?? '')) return true;
  let next = underline + 1;
  while (next < lines.length && isBlank(lines[next])) next++;
  return /^##?\s/.test(lines[next] ?? '');
}

/** Parses the lines as their writer meant them, in the few places where CommonMark would read something else. */
function tokensOf(given: string[]): Token[] {
  const lines = given.map((line) => (opensComment(line) ? line : maskTag(line)));
  const tokens = markdown.parse(lines.join('\n'), {});
  const ruleLines = new Set(tokens.filter((token) => isRuleUnderText(token, lines)).map(({ map }) => map?.[1]));
  if (ruleLines.size === 0) return tokens;
  const withRules = lines.map((line, index) => (ruleLines.has(index + 1) ? line.replace('---', '***') : line));
  return markdown.parse(withRules.join('\n'), {});
}

export function outlineOf(text: string): Outline {
  const lines = splitLines(text);
  const frontMatter = frontMatterOf(lines);
  const body = lines.map((line, index) => (index < (frontMatter?.endLine ?? 0) ? '' : line));
  const tokens = tokensOf(body);
  const headings: Section[] = [];
  const entries: Entry[] = [];
  const blocks: Block[] = [];
  const literals: Span[] = [];
  const openEntries: Entry[] = [];
  let quotes = 0;

  for (const [index, token] of tokens.entries()) {
    const { type, tag, map, level, info, nesting } = token;
    if (type === 'list_item_close' && quotes === 0) openEntries.pop();
    if (tag === 'blockquote') quotes += nesting;
    if (!map || type.endsWith('list_open')) continue;
    const span = withoutBlankEnd(lines, { line: map[0] + 1, endLine: map[1] });
    const kind = kindOf(token);
    const parent = openEntries.at(-1);

    if (tag === 'code' || kind === 'comment') literals.push(span);
    if (type === 'list_item_open' && quotes === 0) {
      const entry = { ...withoutLazyLines(lines, span), parent, isNumbered: info !== '', parts: [] };
      entries.push(entry);
      openEntries.push(entry);
      if (!parent) blocks.push({ ...span, kind: 'entry' });
    } else if (level === 0) {
      blocks.push({ ...span, kind });
    } else if (level === openEntries.length * 2) {
      // Each open entry accounts for two levels: its list and itself.
      parent?.parts.push(withoutLazyLines(lines, span));
    }
    if (level === 0 && kind === 'heading') {
      const heading = (tokens[index + 1]?.content ?? '').replaceAll('\n', ' ');
      headings.push({ heading, level: Number(tag.slice(1)), line: span.line, endLine: lines.length });
    }
  }

  closeSections(headings);
  const title = headings[0]?.level === 1 ? headings[0] : undefined;
  const sections = title?.endLine === lines.length ? headings.slice(1) : headings;
  const isTooDeep = tokens.some(({ level }) => level >= MAX_NESTING - 1);
  return { lines, title: title?.heading, frontMatter, sections, entries, blocks, literals, isTooDeep };
}

/** Whether Markdown reads a line as plain text when it follows a list marker. */
export const isPlainText = (line: string): boolean => markdown.parse(`- ${line}`, {})[2]?.type === 'paragraph_open';

/** The last of the spans that holds each line, by line number. */
export function byLine<T extends Span>(spans: T[]): Map<number, T> {
  const owners = new Map<number, T>();
  for (const span of spans) {
    for (let line = span.line; line <= span.endLine; line++) owners.set(line, span);
  }
  return owners;
}

export const textOf = ({ lines }: Pick<Outline, 'lines'>, { line, endLine }: Span): string =>
  lines.slice(line - 1, endLine).join('\n');
