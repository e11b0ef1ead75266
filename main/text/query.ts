import { oneLine, shorten } from './text';

const EXCERPT_CHARACTERS = 160;

const asBytes = (text: string) =>
  [...Buffer.from(text)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** Words that must all occur, in any case. They are matched as substrings, since Chinese has no spaces. */
export class Query {
  readonly #words: string[];
  /** Finds the longest word in UTF-8 read as Latin-1, so that most files need no decoding. */
  readonly bytePattern: RegExp;

  constructor(text: string) {
    this.#words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const longest = this.#words.reduce((a, b) => (b.length > a.length ? b : a), '');
    const cases = (letter: string) => `(?:${[...new Set([letter, letter.toUpperCase()])].map(asBytes).join('|')})`;
    this.bytePattern = new RegExp(Array.from(longest, cases).join(''));
  }

  matches(text: string): boolean {
    const lower = text.toLowerCase();
    return this.#words.every((word) => lower.includes(word));
  }

  /** Where the first word that a text holds starts, or -1. */
  indexIn(text: string): number {
    const lower = text.toLowerCase();
    return this.#words.map((word) => lower.indexOf(word)).find((index) => index >= 0) ?? -1;
  }

  excerpt(text: string): string {
    const line = oneLine(text);
    const start = line.length > EXCERPT_CHARACTERS ? Math.max(0, this.indexIn(line) - 40) : 0;
    return shorten(start > 0 ? `…${line.slice(start).replace(/^[\uDC00-\uDFFF]/, '')}` : line, EXCERPT_CHARACTERS);
  }
}
