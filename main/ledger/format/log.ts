import { splitLines } from '../../files/lines';
import { parseTime, stampOf } from './dates';
import { itemLines, itemText } from './escape';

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

/** Finds every entry at once but decodes only those asked for: a log can hold millions. */
export class Log {
  readonly #bytes: Buffer;
  readonly #starts: number[] = [];
  readonly #ids: number[] = [];
  readonly highestId: number = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes.subarray(bytes.subarray(0, 3).toString() === '\uFEFF' ? 3 : 0);
    // In Latin-1 an index is a byte offset.
    const text = this.#bytes.toString('latin1');
    const heads = new RegExp(`^${HEAD}`, 'gm');
    for (let match = heads.exec(text); match; match = heads.exec(text)) {
      const id = match[2] === undefined ? -1 : Number(match[2]);
      this.#starts.push(match.index);
      this.#ids.push(id);
      if (id > this.highestId) this.highestId = id;
    }
  }

  get total(): number {
    return this.#starts.length;
  }

  #entryAt(index: number): LogEntry {
    const [first = '', ...rest] = splitLines(
      this.#bytes.toString('utf8', this.#starts[index], this.#starts[index + 1]),
    );
    const head = ENTRY.exec(first);
    const end = rest.findIndex((line) => line !== '' && !line.startsWith('  '));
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
    const index = mark === '#' || (mark === '' && byPosition < 0) ? this.#ids.indexOf(number) : byPosition;
    return index < 0 ? undefined : this.#entryAt(index);
  }

  /** The entries whose bytes, read as Latin-1, match a pattern. Newest first, decoded as they are taken. */
  *matching(pattern: RegExp): Generator<LogEntry> {
    const indexes: number[] = [];
    const finder = new RegExp(pattern, 'g');
    const text = this.#bytes.toString('latin1');
    finder.lastIndex = this.#starts[0] ?? text.length;
    for (let index = 0, match = finder.exec(text); match; match = finder.exec(text)) {
      while ((this.#starts[index + 1] ?? Infinity) <= match.index) index++;
      indexes.push(index);
      finder.lastIndex = this.#starts[index + 1] ?? text.length;
    }
    for (const index of indexes.reverse()) yield this.#entryAt(index);
  }
}

/** Starts the entry for the owner's words, so that a reader can find such tasks without opening every file. */
export const FEEDBACK_LOG_PREFIX = 'todo_feedback ';

/** What an agent's turn did, logged automatically. It does not count as a ledger write. */
export const TURN_LINE = /^\[turn \d+\] \d+ tools \((\d+) write-class\); (.*)/;
export const isTurnLine = (entry: LogEntry): boolean => TURN_LINE.test(entry.text);

export function entryLines(id: number, time: number, text: string): string[] {
  return itemLines(`- ${stampOf(time)} [#${id}] `, text);
}

/** Names the last ledger write among some entries, so that two readings can tell whether there was another. */
export function writeMark(entries: LogEntry[]): string {
  const last = entries.findLast((entry) => !isTurnLine(entry));
  return last ? `${last.time} ${last.id ?? ''}` : '';
}
