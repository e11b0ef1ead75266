const BOM = '\uFEFF';
const LINE_END = /\r\n|\n|\r/;
const LINE_ENDS = /\r\n|\n|\r/g;

/** For reading only: the lines of a text, without its byte order mark and line endings. */
export function splitLines(text: string): string[] {
  const body = text.startsWith(BOM) ? text.slice(1) : text;
  const lines = body.includes('\r') ? body.split(LINE_END) : body.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** The lines with words in them that `others` does not have, or has less often. */
export function withoutLines(lines: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = spare.get(line) ?? 0;
    spare.set(line, left - 1);
    return left <= 0 && line.trim() !== '';
  });
}

export function usualLineEnd(text: string): string {
  if (!text.includes('\r')) return '\n';
  const counts = new Map<string, number>();
  for (const end of text.match(LINE_ENDS) ?? []) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

/** A text edited by line. Its byte order mark, each line's own ending and a missing final newline all survive. */
export class Lines {
  #lines: string[];
  /** Left out for the usual text, in which every line ends with LF. */
  #ends: string[] | undefined;
  readonly #usualEnd: string;
  readonly #bom: string;
  readonly #endsWithNewline: boolean;

  constructor(text: string) {
    this.#lines = splitLines(text);
    this.#usualEnd = usualLineEnd(text);
    this.#bom = text.startsWith(BOM) ? BOM : '';
    this.#endsWithNewline = this.#lines.length === 0 || text.endsWith('\n') || text.endsWith('\r');
    if (text.includes('\r')) {
      const ends = text.match(LINE_ENDS) ?? [];
      this.#ends = this.#lines.map((_, index) => ends[index] ?? this.#usualEnd);
    }
  }

  get all(): readonly string[] {
    return this.#lines;
  }

  set(index: number, line: string): void {
    this.#lines[index] = line;
  }

  splice(start: number, count: number, added: readonly string[] = []): void {
    this.#lines = this.#lines.slice(0, start).concat(added, this.#lines.slice(start + count));
    this.#ends = this.#ends?.slice(0, start).concat(
      added.map(() => this.#usualEnd),
      this.#ends.slice(start + count),
    );
  }

  /** Takes a whole new text. The lines that it starts with as before keep their endings. */
  replace(lines: readonly string[]): void {
    let start = 0;
    while (start < lines.length && lines[start] === this.#lines[start]) start++;
    this.splice(start, this.#lines.length - start, lines.slice(start));
  }

  /** Many removals and insertions in one pass. `inserted` holds the lines that go above each line, or at the end. */
  rearrange(removed: ReadonlySet<number>, inserted: ReadonlyMap<number, readonly string[]>): void {
    if (removed.size === 0 && inserted.size === 0) return;
    const lines: string[] = [];
    const ends: string[] = [];
    for (let index = 0; index <= this.#lines.length; index++) {
      for (const line of inserted.get(index) ?? []) {
        lines.push(line);
        ends.push(this.#usualEnd);
      }
      const line = this.#lines[index];
      if (line === undefined || removed.has(index)) continue;
      lines.push(line);
      ends.push(this.#ends?.[index] ?? this.#usualEnd);
    }
    this.#lines = lines;
    if (this.#ends) this.#ends = ends;
  }

  /** Adds lines at the end, one blank line below the text. */
  appendBlock(added: readonly string[]): void {
    const gap = this.#lines.at(-1)?.trim() ? [''] : [];
    this.splice(this.#lines.length, 0, [...gap, ...added]);
  }

  toString(): string {
    const last = this.#lines.length - 1;
    const ends = this.#ends;
    const body = ends
      ? this.#lines.map((line, index) => (index < last ? line + (ends[index] ?? '') : line)).join('')
      : this.#lines.join('\n');
    return this.#bom + body + (this.#endsWithNewline && last >= 0 ? (ends?.[last] ?? '\n') : '');
  }
}
