import MarkdownIt from 'markdown-it';
import { splitLines } from '../files/lines';

// People put a rule right under a line of text, and do not mean a heading by it.
const markdown = new MarkdownIt('commonmark', { html: false }).enable('table').disable('lheading');
markdown.core.ruler.enableOnly(['normalize', 'block']);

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
}

export interface Outline {
  lines: string[];
  title: string | undefined;
  frontMatter: Span | undefined;
  /** Each runs to the next heading of its rank or higher, so it includes its subsections. */
  sections: Section[];
  /** List items at every depth. */
  entries: Entry[];
  /** The whole text, in order, as pieces that must not be cut. */
  blocks: (Span & { kind: 'heading' | 'entry' | 'rule' | 'other' })[];
  fences: Span[];
}

export const holds = ({ line, endLine }: Span, at: number): boolean => at >= line && at <= endLine;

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

export function outlineOf(text: string): Outline {
  const lines = splitLines(text);
  const frontMatter = frontMatterOf(lines);
  const outline: Outline = { lines, title: undefined, frontMatter, sections: [], entries: [], blocks: [], fences: [] };
  const tokens = markdown.parse(
    lines.map((line, index) => (index < (frontMatter?.endLine ?? 0) ? '' : line)).join('\n'),
    {},
  );
  const openEntries: Entry[] = [];
  const openSections: Section[] = [];
  let quotes = 0;

  for (const [index, { type, tag, map, level, info, markup, nesting }] of tokens.entries()) {
    if (type === 'list_item_close' && quotes === 0) openEntries.pop();
    if (tag === 'blockquote') quotes += nesting;
    if (!map) continue;
    const span = { line: map[0] + 1, endLine: map[1] };
    while (span.endLine > span.line && !lines[span.endLine - 1]?.trim()) span.endLine--;

    if (type === 'fence') outline.fences.push(span);
    if (type === 'list_item_open' && quotes === 0) {
      const entry = { ...withoutLazyLines(lines, span), parent: openEntries.at(-1), isNumbered: info !== '' };
      // In real files a plus sign continues a wrapped line.
      const isEntry = markup !== '+';
      if (isEntry) outline.entries.push(entry);
      openEntries.push(entry);
      if (!entry.parent) outline.blocks.push({ ...span, kind: isEntry ? 'entry' : 'other' });
    }
    if (level > 0 || type.endsWith('list_open')) continue;
    outline.blocks.push({ ...span, kind: type === 'heading_open' ? 'heading' : type === 'hr' ? 'rule' : 'other' });
    if (type !== 'heading_open') continue;
    const section = {
      heading: tokens[index + 1]?.content ?? '',
      level: Number(tag.slice(1)),
      line: span.line,
      endLine: lines.length,
    };
    if (section.level === 1) outline.title ??= section.heading;
    else {
      while ((openSections.at(-1)?.level ?? 0) >= section.level)
        (openSections.pop() as Section).endLine = section.line - 1;
      openSections.push(section);
      outline.sections.push(section);
    }
  }
  return outline;
}

export const textOf = ({ lines }: Pick<Outline, 'lines'>, { line, endLine }: Span): string =>
  lines.slice(line - 1, endLine).join('\n');
