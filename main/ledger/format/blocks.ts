import { maskTag, newBlockParser, opensComment, type Token } from '../../text/markdown';

/** 0-based lines, from `start` up to but not including `end`. */
export interface Range {
  start: number;
  end: number;
}

export interface Block extends Range {
  kind: 'heading' | 'item' | 'fence' | 'comment' | 'text';
  /** For a heading: its level and its words. */
  level: number;
  text: string;
  /** For a list item: the items nested directly in it. */
  children: Block[];
}

/** Each costs one more parse of the text. */
const MOST_STRAY_FENCES = 20;
const KINDS: Record<string, Block['kind']> = { heading_open: 'heading', fence: 'fence', html_block: 'comment' };

let parser: ReturnType<typeof newBlockParser> | undefined;

function blockParser() {
  parser ??= newBlockParser().disable(['normalize', 'reference']);
  return parser;
}

/** The lines as their writer meant them, in the few places where CommonMark would read something else. */
function asMeant(lines: readonly string[], from: number): string[] {
  const lastCommentEnd = lines.findLastIndex((line) => line.includes('-->'));
  return lines.map((line, index) => {
    if (index < from) return '';
    // An empty item under a line of prose does not underline it.
    if (/^\s*-\s*$/.test(line)) return line.replace('-', '- empty');
    // A tag, or a comment that nothing closes, must not hide the headings below it.
    const isComment = index <= lastCommentEnd && opensComment(line);
    if (!isComment && /^\s*</.test(line)) return maskTag(line);
    // Some keyboards and editors put a no-break space after the marker.
    return line.replace(/^(#+|[-*+])[\u00a0\u3000]/, '$1 ');
  });
}

/** A fence that was never closed runs to the end of the file, or to a fence in some later list item. */
function isStrayFence({ type, level, map, markup }: Token, lines: string[]): boolean {
  if (type !== 'fence' || level > 0 || !map) return false;
  const [opening = '', ...rest] = lines.slice(map[0], map[1]);
  const closing = rest.at(-1) ?? '';
  const isClosed = closing.trim().startsWith(markup) && /^[`~]+$/.test(closing.trim());
  return !isClosed || closing.search(/\S/) >= opening.search(/\S/) + 2;
}

function tokensOf(lines: string[]): Token[] {
  for (let strays = 0; ; strays++) {
    const tokens = blockParser().parse(lines.join('\n'), {});
    const strayLine = tokens.find((token) => isStrayFence(token, lines))?.map?.[0];
    if (strayLine === undefined || strays === MOST_STRAY_FENCES) return tokens;
    lines[strayLine] = 'text';
  }
}

/** The top-level Markdown blocks from a line on. Each item of a list is a block of its own. */
export function parseBlocks(lines: readonly string[], from = 0): Block[] {
  const tokens = tokensOf(asMeant(lines, from));
  const blocks: Block[] = [];
  const openItems: Block[] = [];
  let quoteDepth = 0;

  for (const [index, { type, tag, map, level, nesting }] of tokens.entries()) {
    if (tag === 'blockquote') quoteDepth += nesting;
    const isItem = tag === 'li' && quoteDepth === 0;
    if (isItem && nesting < 0) openItems.pop();
    if (!map || !(isItem || (level === 0 && tag !== 'ul' && tag !== 'ol'))) continue;

    const kind = isItem ? 'item' : (KINDS[type] ?? 'text');
    const block: Block = { kind, start: map[0], end: map[1], level: 0, text: '', children: [] };
    while (block.end > block.start + 1 && !lines[block.end - 1]?.trim()) block.end--;
    if (kind === 'heading') {
      block.level = Number(tag.slice(1));
      block.text = tokens[index + 1]?.content ?? '';
    }
    (openItems.at(-1)?.children ?? blocks).push(block);
    if (isItem) openItems.push(block);
  }
  return blocks;
}

/** The numbers of all the lines that some blocks cover. */
export function linesIn(blocks: readonly Range[]): Set<number> {
  const covered = new Set<number>();
  for (const { start, end } of blocks) {
    for (let line = start; line < end; line++) covered.add(line);
  }
  return covered;
}
