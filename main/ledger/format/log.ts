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

  /** The positions of the entries whose bytes hold `text`, oldest first. */
  positionsOf(text: string): number[] {
    const positions: number[] = [];
    const needle = Buffer.from(text);
    let index = 0;
    let offset = this.total > 0 && text ? this.#bytes.indexOf(needle, this.#starts[0]) : -1;
    while (offset >= 0) {
      while ((this.#starts[index + 1] ?? Infinity) <= offset) index++;
      positions.push(index + 1);
      offset = this.#bytes.indexOf(needle, this.#starts[index + 1] ?? this.#bytes.length);
    }
    return positions;
  }
}

export function entryLines(id: number, time: number, text: string): string[] {
  return itemLines(`- ${stampOf(time)} [#${id}] `, text);
}
