// The headings and checkboxes of a Markdown text.
import { splitLines } from '../text/lines';
import { maskTag, newBlockParser, opensComment, type Token } from '../text/markdown';
import { normalise, oneLine, shorten } from '../text/text';
import { sourceLimits } from './limits';
import { withStrictLists } from './loose-lists';

export interface Heading {
  level: number;
  text: string;
  /** Lines count from 0 here. */
  start: number;
}

export interface Box {
  /** What is between the brackets. */
  mark: string;
  isStarred: boolean;
  text: string;
  /** What else its list item holds, less the boxes inside it. */
  details: string;
  start: number;
  /** Those that it is under, the outermost first. */
  headings: Heading[];
  parent: Box | undefined;
}

export interface Outline {
  headings: Heading[];
  boxes: Box[];
  /** The line at which lists are nested past the limit. The parser passes over what is inside. */
  tooDeepAt: number | undefined;
  /** The line of a code fence or comment that is never closed, and so takes in the boxes below it. */
  unclosedAt: number | undefined;
}

/** What a tool takes for a box. The groups are the mark and Kiro's star, which formatters escape. */
export const BOX_SYNTAX = {
  /** Not a link such as `[x](url)`, a legend such as `[P]` or a footnote such as `[1]`. */
  usual: /^\[(?:\s+\]|\s?([xX]|[^\p{L}\p{N}\s\]])?\uFE0F?\s?\](?![([]))(\\?\*(?=\s))?/u,
  /** OpenSpec counts any one character as work to do, so a change with a `[w]` is not finished. */
  anyMark: /^\[(?:\s+\]|\s?([^\s\]])?\s?\](?![([]))/u,
  /** Some spec-kit plans have ids and no boxes. */
  bareId: /^(?=T\d+\s)/,
};

const LOOKS_LIKE_BOX = /^[ \t]*[-*+] \[[ xX]\]/m;

/** A line such as `Verify: …` or `_Requirements: 1.2_`, which is not the rest of a wrapped sentence. */
const LABELLED = /^\s*[*_]{0,2}[\p{Lu}\p{Lo}][\p{L} ]{0,30}[*_]{0,2}[:：]/u;

/** A list and its item are a level each. */
const MAX_LEVEL = sourceLimits.depth * 2;

/** Each item under a heading carries its words. */
const LONGEST_HEADING = 200;

let parser: ReturnType<typeof newBlockParser> | undefined;

function parse(lines: string[]): Token[] {
  // People indent boxes freely, so only a fence makes code.
  parser ??= newBlockParser({ maxNesting: MAX_LEVEL + 1 }).disable(['code', 'reference']);
  return parser.parse(
    withStrictLists(lines)
      .map((line) => (opensComment(line) ? line : maskTag(line)))
      .join('\n'),
    {},
  );
}

/** The index of the first line below the front matter, or 0 if there is none. */
export function frontMatterEnd(lines: string[]): number {
  const isRule = (line: string | undefined) => line?.trimEnd() === '---';
  const opening = lines.findIndex((line) => line.trim() !== '');
  // A rule above a heading or a list is only a rule.
  if (!isRule(lines[opening]) || !/^["']?[\w-]+["']?\s*:/.test(firstKeyLine(lines, opening + 1))) return 0;
  return lines.findIndex((line, index) => index > opening && isRule(line)) + 1;
}

const firstKeyLine = (lines: string[], from: number): string =>
  lines.slice(from).find((line) => line.trim() !== '' && !line.startsWith('#')) ?? '';

/** Without comments and bold. Other marks stay, since `__init__.py` and `*.ts` are more often meant as they are. */
function plain(text: string): string {
  const decoration = /(`[^`]*`)|<!--[^<>]*-->|(?<![\w/*])\*\*(?![\s/])([^*]+)\*\*/g;
  return oneLine(text).replace(decoration, '$1$2').trim();
}

function dedent(lines: string[]): string {
  const indents = lines.filter((line) => line.trim() !== '').map((line) => line.search(/\S/));
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return normalise(lines.map((line) => line.slice(least)).join('\n'));
}

function hidesBoxes({ type, content, map }: Token): boolean {
  const lineCount = map ? map[1] - map[0] : 0;
  // A closed fence has two lines more than it holds.
  const isOpenFence = type === 'fence' && splitLines(content).length === lineCount - 1;
  const isOpenComment = type === 'html_block' && opensComment(content) && !content.includes('-->');
  return (isOpenFence || isOpenComment) && LOOKS_LIKE_BOX.test(content);
}

function boxIn(content: string, syntax: RegExp) {
  const match = syntax.exec(content);
  if (!match) return undefined;
  const lines = content.slice(match[0].length).split('\n');
  const firstLabelled = lines.findIndex((line, index) => index > 0 && LABELLED.test(line));
  const textLines = firstLabelled < 0 ? lines : lines.slice(0, firstLabelled);
  const text = plain(textLines.join('\n'));
  // A box with no words is a template's blank.
  if (text === '') return undefined;
  return { mark: match[1] ?? '', isStarred: match[2] !== undefined, text, lineCount: textLines.length };
}

/** Boxes in code fences, comments and front matter are not among them. */
export function outlineOf(lines: string[], syntax = BOX_SYNTAX.usual): Outline {
  const bodyStart = frontMatterEnd(lines);
  const tokens = parse(lines.map((line, index) => (index < bodyStart ? '' : line)));
  const outline: Outline = { headings: [], boxes: [], tooDeepAt: undefined, unclosedAt: undefined };
  /** For each line, the innermost box that holds it, and whether it is one of that box's details. */
  const holders = new Array<{ box: Box; isDetail: boolean } | undefined>(lines.length);
  let above: Heading[] = [];

  for (const [index, token] of tokens.entries()) {
    if (!token.map) continue;
    const [start, end] = token.map;
    const holdsBlocks = token.type === 'list_item_open' || token.type === 'blockquote_open';
    if (holdsBlocks && token.level >= MAX_LEVEL) outline.tooDeepAt ??= start;
    if (hidesBoxes(token)) outline.unclosedAt ??= start;
    if (token.type === 'heading_open' && token.level === 0) {
      const text = shorten(plain(tokens[index + 1]?.content ?? ''), LONGEST_HEADING);
      const heading = { level: Number(token.tag.slice(1)), text, start };
      above = [...above.filter(({ level }) => level < heading.level), heading];
      outline.headings.push(heading);
    }
    const words = token.type === 'list_item_open' ? tokens[index + 2] : undefined;
    const found =
      words?.type === 'inline' && words.level === token.level + 2 ? boxIn(words.content, syntax) : undefined;
    if (!found) continue;
    const { lineCount, ...written } = found;
    const box: Box = { ...written, details: '', start, headings: above, parent: holders[start]?.box };
    holders.fill({ box, isDetail: true }, start, end);
    holders.fill({ box, isDetail: false }, start, (words?.map?.[0] ?? start) + lineCount);
    outline.boxes.push(box);
  }

  const details = new Map(outline.boxes.map((box): [Box, string[]] => [box, []]));
  for (const [index, line] of lines.entries()) {
    const holder = holders[index];
    if (holder?.isDetail) details.get(holder.box)?.push(line);
  }
  for (const [box, held] of details) box.details = dedent(held);
  return outline;
}

export const isTicked = ({ mark }: Box): boolean => /^[xX✓✔✅]/u.test(mark);
