import { splitLines } from '../../text/lines';
import { parseTime, stampOf } from './dates';
import { itemLines, itemText } from './escape';
import { parseEvent } from './log-event';

export interface LogEntry {
  /** `#<id>`, or `L<position>` for an entry of the early format. */
  ref: string;
  id: number | undefined;
  /** 1-based, among all entries. Two entries that share an id after a merge differ here. */
  position: number;
  /** `YYYY-MM-DD HH:MM:SS`, UTC. */
  time: string;
  at: number;
  text: string;
}

const HEAD = String.raw`[-*] +(\d{4}[-/.]\d\d?[-/.]\d\d?[ T]\d\d?:\d\d(?::\d\d)?Z?)(?: +\[#(\d{1,15})\])?(?: |$)`;
const ENTRY = new RegExp(`^${HEAD}`);

/** Undefined for a line that starts no entry. */
export function timeOfEntry(line: string): number | undefined {
  const head = ENTRY.exec(line);
  return head ? (parseTime(head[1]) ?? 0) : undefined;
}

const ZERO = '0'.charCodeAt(0);

/** The number after a `[#`, or zero. It is asked for every entry, and cutting out the digits would take twice as long. */
function numberAt(text: string, bracket: number): number {
  let number = 0;
  for (let at = bracket + 2; at < bracket + 17; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (!(digit >= 0 && digit <= 9)) break;
    number = number * 10 + digit;
  }
  return number;
}

/** Where the highest number in `[#…]` stands, whether as an entry's id or within somebody's text. */
function highestMention(text: string): { id: number; at: number } {
  const highest = { id: 0, at: 0 };
  for (let at = text.indexOf('[#'); at >= 0; at = text.indexOf('[#', at + 1)) {
    const id = numberAt(text, at);
    if (id > highest.id) {
      highest.id = id;
      highest.at = at;
    }
  }
  return highest;
}

/** The numbers in `[#…]` that come after one as high. Only those can belong to two entries. */
function numbersOutOfOrder(text: string): Set<number> {
  const numbers = new Set<number>();
  let highest = 0;
  for (let at = text.indexOf('[#'); at >= 0; at = text.indexOf('[#', at + 1)) {
    const id = numberAt(text, at);
    if (id > highest) highest = id;
    else numbers.add(id);
  }
  return numbers;
}

function highestIdIn(text: string): number {
  let highest = 0;
  for (const [, , id] of text.matchAll(new RegExp(`^${HEAD}`, 'gm'))) highest = Math.max(highest, Number(id ?? 0));
  return highest;
}

/** A log is only ever appended to, so a stray byte in it harms nothing. In UTF-16, no entry can be read or added. */
export const isUtf16 = (start: Buffer): boolean =>
  /^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0)/.test(start.toString('latin1', 0, 4));

/** Looks for entries only when asked, and decodes only those asked for: a log can hold millions. */
export class Log {
  readonly #bytes: Buffer;
  /** As Latin-1, in which an index is a byte offset. */
  readonly #text: string;
  #found: number[] | undefined;
  #suspects: Set<number> | undefined;

  constructor(bytes: Buffer) {
    this.#bytes = bytes.subarray(bytes.subarray(0, 3).toString() === '\uFEFF' ? 3 : 0);
    this.#text = this.#bytes.toString('latin1');
  }

  /** A merge can leave it anywhere. Matching every entry is slow, so the highest mention is tried first. */
  get highestId(): number {
    const { id, at } = highestMention(this.#text);
    const line = this.#text.slice(this.#text.lastIndexOf('\n', at) + 1, at + 20);
    return highestIdIn(line) === id ? id : highestIdIn(this.#text);
  }

  get #starts(): number[] {
    if (this.#found) return this.#found;
    const starts: number[] = [];
    // `test` builds no match, and this one ends just after the entry's first byte.
    const heads = new RegExp(`^(?=${HEAD}).`, 'gm');
    while (heads.test(this.#text)) starts.push(heads.lastIndex - 1);
    this.#found = starts;
    return starts;
  }

  get total(): number {
    return this.#starts.length;
  }

  #entryAt(index: number): LogEntry {
    const [first = '', ...rest] = splitLines(
      this.#bytes.toString('utf8', this.#starts[index], this.#starts[index + 1]),
    );
    const head = ENTRY.exec(first);
    const end = rest.findIndex((line) => line !== '' && !/^( {2}|\t)/.test(line));
    const id = head?.[2] === undefined ? undefined : Number(head[2]);
    const at = parseTime(head?.[1]) ?? 0;
    const text = itemText(first.slice(head?.[0].length), end < 0 ? rest : rest.slice(0, end));
    return { ref: id === undefined ? `L${index + 1}` : `#${id}`, id, position: index + 1, time: stampOf(at), at, text };
  }

  /** Oldest first, with the arguments of `Array.prototype.slice`. */
  slice(start = 0, end = this.total): LogEntry[] {
    const clamp = (index: number) => Math.min(this.total, Math.max(0, index < 0 ? this.total + index : index));
    const from = clamp(start);
    return Array.from({ length: Math.max(0, clamp(end) - from) }, (_, offset) => this.#entryAt(from + offset));
  }

  /** `#n` is the first entry with that id, `Ln` the entry at that position, and a bare number tries position first. */
  find(ref: string): LogEntry | undefined {
    const [, mark, digits] = /^([#l]?)(\d+)$/i.exec(ref.trim()) ?? [];
    const number = Number(digits);
    const byPosition = number >= 1 && number <= this.total ? number - 1 : -1;
    if (mark === '#' || (mark === '' && byPosition < 0)) {
      return [...this.matching(new RegExp(`\\[#${number}\\]`))].findLast((entry) => entry.id === number);
    }
    return byPosition < 0 ? undefined : this.#entryAt(byPosition);
  }

  /** The reference that finds this very entry. After a merge, an earlier one may have the same number. */
  exactRef({ ref, id, position }: LogEntry): string {
    this.#suspects ??= numbersOutOfOrder(this.#text);
    const isShadowed = id !== undefined && this.#suspects.has(id) && this.find(ref)?.position !== position;
    return isShadowed ? `L${position}` : ref;
  }

  /** The entries that may name a task, newest first. */
  mentioning(slug: string): Generator<LogEntry> {
    // The log is searched as bytes, so each run of other characters in the slug is left open until the entry is decoded.
    return this.matching(new RegExp(` ${slug.replace(/[^\w-]+/g, '.+?')} `));
  }

  /** The entries whose bytes, read as Latin-1, match a pattern. Newest first, decoded as they are taken. */
  *matching(pattern: RegExp): Generator<LogEntry> {
    const indexes: number[] = [];
    const finder = new RegExp(pattern, 'g');
    const text = this.#text;
    if (!pattern.test(text)) return;
    finder.lastIndex = this.#starts[0] ?? text.length;
    for (let index = 0, match = finder.exec(text); match; match = finder.exec(text)) {
      while ((this.#starts[index + 1] ?? Infinity) <= match.index) index++;
      indexes.push(index);
      finder.lastIndex = this.#starts[index + 1] ?? text.length;
    }
    for (const index of indexes.reverse()) yield this.#entryAt(index);
  }
}

/** What an agent's turn did is logged automatically, and does not count as a ledger write. */
export const isTurnLine = (entry: LogEntry): boolean =>
  entry.text.startsWith('[') && parseEvent(entry.text).kind === 'turn';

export function entryLines(id: number, time: number, text: string): string[] {
  return itemLines(`- ${stampOf(time)} [#${id}] `, text);
}

/** Names the last ledger write among some entries, so that two readings can tell whether there was another. */
export function logCursorOf(entries: LogEntry[]): string {
  const last = entries.findLast((entry) => !isTurnLine(entry));
  return last ? `${last.time} ${last.id ?? ''}` : '';
}
