import { limits } from '../files/limits';
import { Lines, usualLineEnd } from '../files/lines';
import { assertWithinLimit, decode } from '../files/read';
import { Refusal } from '../files/refusal';
import type { Append, FileChange } from '../files/transaction';
import { conflictLine } from './format/conflicts';
import { dayOf } from './format/dates';
import { entryLines, Log } from './format/log';
import { type Row, updateRows, type View } from './format/rows';
import { emptyView, LOG_TITLE } from './format/scaffold';
import { paths, sizeLimit } from './layout';
import { Ledger } from './ledger';

/** A ledger as it will be: reads see the changes made so far, and nothing touches the disk until it is committed. */
export class Draft extends Ledger {
  readonly #read = new Map<string, Buffer | undefined>();
  readonly #written = new Map<string, Lines | undefined>();
  readonly #rows = new Map<string, Row | undefined>();
  readonly #entries: string[] = [];
  readonly today: string;
  /** `now` as the front matter stores a time. */
  readonly instant: string;

  constructor(
    ledger: Ledger,
    readonly now: number,
  ) {
    super(ledger.root, ledger.name);
    this.today = dayOf(now);
    this.instant = new Date(now).toISOString();
  }

  #original(path: string): Buffer | undefined {
    if (!this.#read.has(path)) this.#read.set(path, super.bytes(path));
    return this.#read.get(path);
  }

  override bytes(path: string, tailBytes?: number): Buffer | undefined {
    if (tailBytes !== undefined) return super.bytes(path, tailBytes);
    if (!this.#written.has(path)) return this.#original(path);
    const file = this.#written.get(path);
    return file && Buffer.from(file.toString());
  }

  override has(path: string): boolean {
    return this.#written.has(path) ? this.#written.get(path) !== undefined : super.has(path);
  }

  /** The file, to be changed in place. One that does not exist starts as `initial`. */
  edit(path: string, initial = ''): Lines {
    const file = this.#written.get(path) ?? new Lines(this.text(path) ?? initial);
    this.put(path, file);
    return file;
  }

  /** Undefined deletes the file. */
  put(path: string, file: Lines | undefined): void {
    this.#original(path);
    this.#written.set(path, file);
  }

  /** Puts a task's row in both views; undefined takes it out. */
  setRow(slug: string, row: Row | undefined): void {
    this.#rows.set(slug, row);
  }

  addLogEntry(text: string): void {
    this.#entries.push(text);
  }

  #updateView(view: View): void {
    const path = paths[view];
    const language = this.language();
    const file = this.edit(path);
    let rows = this.#rows;
    if (file.all.every((line) => line.trim() === '')) {
      // A lost view is derived again, rather than left listing only the task at hand.
      file.splice(0, file.all.length, new Lines(emptyView(view, language)).all);
      const known = this.tasks().map(({ slug, state, label }) => [slug, state && { slug, state, label }] as const);
      rows = new Map([...known, ...rows]);
    }
    const conflict = conflictLine(file.all);
    if (conflict) {
      const place = `${this.shown(path)}:${conflict}`;
      throw new Refusal('inconsistent', `${place} has git conflict markers. Run "ledgerbar doctor --fix" first.`);
    }
    updateRows(view, file, rows, language);
  }

  #append(): Append | undefined {
    if (this.#entries.length === 0) return undefined;
    const bytes = this.bytes(paths.log) ?? Buffer.alloc(0);
    const start = bytes.subarray(0, 4096);
    // Appending UTF-8 to a UTF-16 file would ruin it. A stray byte further in harms nothing, as the log is not rewritten.
    if (start.includes(0) && (start[0] === 0xff || start[0] === 0xfe)) decode(start, this.shown(paths.log));
    const firstId = new Log(bytes).highestId + 1;
    const lines = this.#entries.flatMap((text, index) => entryLines(firstId + index, this.now, text));
    if (this.#written.has(paths.log)) {
      const file = this.edit(paths.log);
      file.splice(file.all.length, 0, lines);
      return undefined;
    }
    const end = usualLineEnd(start.toString('latin1'));
    const lead = bytes.length === 0 ? [LOG_TITLE] : [0x0a, 0x0d].includes(bytes.at(-1) ?? 0) ? [] : [''];
    const text = [...lead, ...lines].join(end) + end;
    assertWithinLimit(this.shown(paths.log), bytes.length + Buffer.byteLength(text), limits.logBytes);
    return { path: paths.log, offset: bytes.length, text };
  }

  /** What to write. Call it once, when the operation is done. */
  finish(): { changes: FileChange[]; append: Append | undefined } {
    if (this.#rows.size > 0) for (const view of ['index', 'queue'] as const) this.#updateView(view);
    const append = this.#append();
    const changes = [...this.#written].flatMap(([path, file]): FileChange[] => {
      const [before, after] = [this.#read.get(path), file?.toString()];
      if (after === undefined) return before ? [{ path, before, after }] : [];
      const bytes = Buffer.from(after);
      assertWithinLimit(this.shown(path), bytes.length, sizeLimit(path));
      return before?.equals(bytes) ? [] : [{ path, before, after: bytes }];
    });
    return { changes, append };
  }
}
