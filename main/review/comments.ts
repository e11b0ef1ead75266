// Comments on lines travel inside the owner's message, which Progress keeps. So they are stored exactly when the message
// is, a clone has them too, and the next round reads them back from there.
import type { ProgressEntry } from '../ledger/format/progress';

const QUOTED_LINES = 20;
const QUOTED_CHARACTERS = 200;

export interface LineRange {
  path: string;
  /** `before` is for lines that were removed, which only the earlier text numbers. */
  side: 'before' | 'after';
  from: number;
  to: number;
}

export interface LineComment extends LineRange {
  /** The first of the lines, each as `quotedLine` gives it. */
  quote: string[];
  text: string;
}

const HEADING = /^Comment on (.+):(\d+)(?:-(\d+))?( \(removed\))?$/;
const QUOTE_MARK = /^>( |$)/;

/** A line of code as a message can hold it: on one line, of a bounded length, with no space at its end. */
export function quotedLine(line: string): string {
  const start = line.slice(0, QUOTED_CHARACTERS).replace(/\p{Surrogate}/gu, '');
  return start.replace(/[\0\r\u2028\u2029]/g, ' ').trimEnd();
}

export const quoteOf = (lines: string[]): string[] => lines.slice(0, QUOTED_LINES).map(quotedLine);

export const lineNumbers = ({ from, to }: LineRange): string => (from === to ? `${from}` : `${from}-${to}`);

/** A file's name may hold a line break, which would end the heading. */
const writePath = (path: string) => path.replace(/%(?=[\dA-F]{2})|[\n\r\u2028\u2029]/g, encodeURIComponent);
const readPath = (written: string) => written.replace(/%(25|0A|0D|E2%80%A[89])/g, decodeURIComponent);

/** What the owner typed must not be read back as a heading, or as more of the quote. */
function escapeText(text: string, followsQuote: boolean): string[] {
  const lines = text.trim().split(/\r\n?|[\n\u2028\u2029]/);
  return lines.map((line, index) => (isAmbiguous(line, followsQuote && index === 0) ? `\\${line}` : line));
}

function unescapeText(lines: string[], followsQuote: boolean): string {
  const plain = lines.map((line, index) =>
    isAmbiguous(line, followsQuote && index === 0) ? line.replace(/^\\/, '') : line,
  );
  return plain.join('\n').trim();
}

function isAmbiguous(line: string, followsQuote: boolean): boolean {
  const bare = line.replace(/^\\+/, '').trimEnd();
  return HEADING.test(bare) || (followsQuote && QUOTE_MARK.test(bare));
}

function commentLines(comment: LineComment): string[] {
  const removed = comment.side === 'before' ? ' (removed)' : '';
  return [
    `Comment on ${writePath(comment.path)}:${lineNumbers(comment)}${removed}`,
    ...comment.quote.map((line) => `> ${line}`.trimEnd()),
    ...escapeText(comment.text, true),
  ];
}

/** One message of the owner's words and their comments, in the order of the files and lines. */
export function withComments(words: string, comments: LineComment[]): string {
  if (comments.length === 0) return words;
  const ordered = comments.toSorted((one, other) => one.path.localeCompare(other.path) || one.from - other.from);
  const parts = [escapeText(words, false), ...ordered.map(commentLines)];
  return parts
    .map((lines) => lines.join('\n'))
    .join('\n\n')
    .trim();
}

function readComment([heading = '', ...rest]: string[]): LineComment {
  const [, path = '', from, to = from, removed] = HEADING.exec(heading) ?? [];
  const textStart = rest.findIndex((line) => !QUOTE_MARK.test(line));
  const quoted = textStart < 0 ? rest : rest.slice(0, textStart);
  return {
    path: readPath(path),
    side: removed ? 'before' : 'after',
    from: Number(from),
    to: Number(to),
    quote: quoted.map((line) => line.replace(QUOTE_MARK, '')),
    text: unescapeText(rest.slice(quoted.length), true),
  };
}

/** The reverse of `withComments`. */
export function splitComments(message: string): { words: string; comments: LineComment[] } {
  const lines = message.split('\n');
  const starts = lines.flatMap((line, index) => (HEADING.test(line) ? [index] : []));
  if (starts.length === 0) return { words: message, comments: [] };
  return {
    words: unescapeText(lines.slice(0, starts[0]), false),
    comments: starts.map((start, index) => readComment(lines.slice(start, starts[index + 1]))),
  };
}

/** The comments that the work now answers: those of the last send-back, and any sent since. */
export function latestComments(progress: ProgressEntry[]): LineComment[] {
  const lastReturn = progress.findLastIndex(({ feedback }) => feedback?.kind === 'sent-back');
  const entries = progress.slice(Math.max(lastReturn, 0));
  return entries.flatMap(({ feedback }) => (feedback ? splitComments(feedback.text).comments : []));
}
