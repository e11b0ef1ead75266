import { linesIn, parseBlocks } from './blocks';
import { addBackslash, escapeLine, removeBackslash, unescapeLine, withoutStraySpaces } from './escape';

/** Starts a top-level heading, a comment or a fence, any of which could end a section or hide the next one. */
const OPENER = /^ {0,3}\\*(#{1,2}(\s|$)|<!--|```|~~~)/;
/** Makes a heading of the line above it. */
const UNDERLINE = /^ {0,3}\\*(--+|=+)\s*$/;

function changeLines(
  lines: readonly string[],
  anywhere: (line: string) => string,
  outsideFences: (line: string) => string,
): string[] {
  const isRisky = (line: string, index: number) =>
    OPENER.test(line) || (UNDERLINE.test(line) && Boolean(lines[index - 1]?.trim()));
  const fences = lines.some(isRisky) ? parseBlocks(lines).filter((block) => block.kind === 'fence') : [];
  const fenced = linesIn(fences);
  return lines.map((line, index) =>
    isRisky(line, index) && !fenced.has(index) ? outsideFences(line) : anywhere(line),
  );
}

/** Somebody's Markdown as the lines of one section, which it can neither end nor run out of. */
export function escapeProse(text: string): string[] {
  const lines = text.split('\n').map(withoutStraySpaces);
  return changeLines(lines, escapeLine, addBackslash);
}

export function unescapeProse(lines: readonly string[]): string {
  const hasEscapes = lines.some((line) => line.includes('\\'));
  return (hasEscapes ? changeLines(lines, unescapeLine, removeBackslash) : lines).join('\n').trim();
}
