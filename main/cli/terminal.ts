import { fstatSync, writeSync } from 'node:fs';
import type { State } from '../ledger/states';
import { widthOf } from './text-width';
import { jsonWithoutMessages } from '../text/message';
import { UNSAFE_CHARACTER } from '../text/text';

const UNSAFE = new RegExp(`(?![\\n\\t])${UNSAFE_CHARACTER}`, 'gu');

export const safeText = (text: string): string => text.replaceAll('\r\n', '\n').replace(UNSAFE, '\uFFFD');

/** Printers are given only this copy of a result, so that none can forget. */
export function safeCopy<T>(value: T): T {
  if (typeof value === 'string') return safeText(value) as T;
  if (Array.isArray(value)) return value.map(safeCopy) as T;
  if (typeof value !== 'object' || value === null) return value;
  const copy = { ...value };
  for (const key in copy) copy[key] = safeCopy(copy[key]);
  return copy;
}

export function jsonText(value: unknown): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return jsonWithoutMessages(value, 2).replace(UNSAFE, escape);
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, grey: 90 };
export type Style = keyof typeof CODES;

let toTerminal: boolean | undefined;

function isTerminal(): boolean {
  // For /dev/null the stream has no `isTTY` at all, and that answer must be kept too.
  toTerminal ??= fstatSync(1).isCharacterDevice() && 'isTTY' in process.stdout && process.stdout.isTTY;
  return toTerminal;
}

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const hasColour = () => !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isTerminal() && TERM !== 'dumb');

export const paint = (style: Style, text: string): string =>
  text && hasColour() ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;

/** Blocked is not red, since a task may only be waiting for a predecessor. */
export const stateStyles = { doing: 'blue', todo: 'grey', review: 'magenta', blocked: 'yellow' } satisfies Record<
  State,
  Style
>;

export type Cell = string | [Style, string];

/** Lines with aligned columns. */
export function table(rows: Cell[][], indent = ''): string[] {
  const textOf = (cell: Cell) => (typeof cell === 'string' ? cell : cell[1]);
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(textOf(cell)));
    }
  }
  return rows.map((row) => {
    const cells = row.map((cell, column) => {
      const gap = column < row.length - 1 ? ' '.repeat((widths[column] ?? 0) - widthOf(textOf(cell)) + 2) : '';
      return (typeof cell === 'string' ? cell : paint(...cell)) + gap;
    });
    return (indent + cells.join('')).trimEnd();
  });
}

export function print(lines: string | string[]): void {
  const bytes = Buffer.from(`${[lines].flat().join('\n')}\n`);
  let written = 0;
  try {
    // Setting up the stream takes longer than most commands do, so a pipe or a file is written directly.
    while (!isTerminal() && written < bytes.length) written += writeSync(1, bytes, written);
  } catch {
    // The stream can wait for a pipe that is full.
  }
  // A reader such as `head` may close the pipe early, which is no failure.
  if (written < bytes.length) process.stdout.once('error', () => undefined).write(bytes.subarray(written));
}

export const isInteractive = (): boolean => isTerminal() && process.stdin.isTTY;

/** Asks each question in turn, for as long as the answer is yes. */
export async function confirm(...questions: string[]): Promise<boolean> {
  const reader = (await import('node:readline')).createInterface({ input: process.stdin, output: process.stderr });
  const answers = reader[Symbol.asyncIterator]();
  try {
    for (const question of questions) {
      reader.setPrompt(`${question} [y/N] `);
      if (process.stdin.readable) reader.prompt();
      const { value = '' } = (await answers.next()) as { value?: string };
      if (!/^y(es)?$/i.test(value.trim())) return false;
    }
    return true;
  } finally {
    reader.close();
  }
}

/** One line of standard input, not echoed. */
export async function readSecret(question: string): Promise<string> {
  if (process.stdin.isTTY) process.stderr.write(question);
  const reader = (await import('node:readline')).createInterface({
    input: process.stdin,
    terminal: process.stdin.isTTY,
  });
  const { value = '' } = (await reader[Symbol.asyncIterator]().next()) as { value?: string };
  reader.close();
  return value.trim();
}
