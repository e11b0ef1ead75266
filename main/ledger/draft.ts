import { limits } from '../fs/limits';
import { Lines, usualLineEnd } from '../text/lines';
import { assertWithinLimit } from '../fs/read';
import { unlessRefused } from '../text/refusal';
import type { Append, FileChange } from '../fs/transaction';
import { dayOf } from './format/dates';
import { setKeys } from './format/front-matter';
import type { TaskHead } from './format/head';
import { entryLines } from './format/log';
import { formatEvent, type LogEvent } from './format/log-event';
import { rebuildView } from './format/rebuild-view';
import { type Row, VIEWS } from './format/rows';
import { LOG_TITLE } from './format/scaffold';
import { parseTaskPath, paths, sizeLimit, type TaskFolder, taskPath } from './layout';
import { Ledger } from './ledger';
import { mendCheckpoint, mendLog } from './mend-context';
import { isSlug } from './slug';

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]+/gu, '');

/** A ledger as it will be: reads see the changes made so far, and nothing touches the disk until it is committed. */
export class Draft extends Ledger {
  readonly #read = new Map<string, Buffer | undefined>();
  readonly #written = new Map<string, Lines | undefined>();
  #entries: string[] = [];
  /** The ledger as it is on the disk, and its tasks. */
  readonly #before: Ledger;
  #heads: Map<string, TaskHead> | undefined;
  /** As they are on the disk, for the tasks that this change writes. */
  readonly #replacedHeads = new Map<string, TaskHead | undefined>();
  #areViewsRebuilt = false;
  #finished: { changes: FileChange[]; append: Append | undefined } | undefined;
  /** What `record` was given. */
  readonly events: LogEvent[] = [];
  /** The slugs of the tasks that this change takes up for the first time, and of those that it moves to review. */
  readonly started = new Set<string>();
  readonly submitted = new Set<string>();
  /** A task's slug for each entry that this change adds to its Progress. */
  readonly noted: string[] = [];
  readonly today: string;
  /** `now` as the front matter stores a time. */
  readonly instant: string;

  constructor(
    ledger: Ledger,
    readonly now: number,
    before = new Ledger(ledger.root, ledger.name),
  ) {
    super(ledger.root, ledger.name);
    this.#before = before;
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

  /** A label that this change enters with a backslash is meant so, although its log entry is not written yet. */
  protected override logForTasks(): Buffer {
    const pending = this.#entries.filter((text) => text.includes('\\')).map((text) => Buffer.from(`${text}\n`));
    return pending.length > 0 ? Buffer.concat([super.logForTasks(), ...pending]) : super.logForTasks();
  }

  override contents(folder: TaskFolder) {
    return this.#before.contents(folder);
  }

  /** Each call brings one and the same map up to date, because copying it is slow in a large ledger. */
  override heads(): Map<string, TaskHead> {
    this.#heads ??= this.#before.heads();
    const heads = this.#heads;
    for (const path of this.#written.keys()) {
      const task = parseTaskPath(path);
      if (task?.folder !== 'tasks') continue;
      if (!this.#replacedHeads.has(task.slug)) this.#replacedHeads.set(task.slug, heads.get(task.slug));
      const head = this.head(task.slug);
      if (head) heads.set(task.slug, head);
      else heads.delete(task.slug);
    }
    return heads;
  }

  override mayDependOn(slug: string, predecessor: string): boolean {
    return this.#written.has(taskPath(slug)) || this.#before.mayDependOn(slug, predecessor);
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

  /** Adds an entry to the log. */
  record(event: LogEvent): void {
    this.events.push(event);
    this.#entries.push(formatEvent(event));
  }

  #isLabelKept({ slug, label }: Row, tasks: Map<string, TaskHead>): boolean {
    const homes = [this.#replacedHeads.get(slug), tasks.get(slug) ?? (isSlug(slug) ? this.archive(slug) : undefined)];
    return homes.some((head) => head && lettersOf(`${head.title} ${head.label}`).includes(lettersOf(label)));
  }

  /**
   * Makes the index and the queue agree with the task files, once those are as they will be. Words that only a view
   * held go to the log. A view that cannot be read is left alone: it holds nothing that the change depends on.
   */
  rebuildViews(): void {
    this.#areViewsRebuilt = true;
    const tasks = this.heads();
    const source = { tasks, language: this.language(), isLabelKept: (row: Row) => this.#isLabelKept(row, tasks) };
    const rescued = VIEWS.flatMap((view) => {
      const file = unlessRefused(() => this.edit(paths[view]));
      const homeless = new Set(file && rebuildView(view, file, source));
      return [...homeless].map((text) => formatEvent({ kind: 'rescued', file: paths[view], text }));
    });
    // The change's own entry stays the latest.
    this.#entries = [...rescued, ...this.#entries];
  }

  #mendContext(): void {
    mendLog(this);
    const superseded = mendCheckpoint(this);
    // The change's own entry stays the latest.
    if (superseded) this.#entries.unshift(formatEvent(superseded));
  }

  /** Takes out the backslashes that the original plugin has added, so that they do not pile up. */
  #restoreEscapedKeys(path: string, file: Lines): void {
    const slug = parseTaskPath(path)?.slug;
    if (slug === undefined || !file.all.some((line) => /^(title|description|files):.*\\/.test(line))) return;
    const { title, description, files, fault } = this.archiveFrom(slug, file.toString());
    if (fault) return;
    if (title !== slug) setKeys(file, { title });
    if (description) setKeys(file, { description });
    if (files.length > 0) setKeys(file, { files });
  }

  #append(): Append | undefined {
    if (this.#entries.length === 0) return undefined;
    const bytes = this.logBytes();
    const firstId = this.#before.highestIdIn(bytes) + 1;
    const lines = this.#entries.flatMap((text, index) => entryLines(firstId + index, this.now, text));
    if (this.#written.has(paths.log)) {
      const file = this.edit(paths.log);
      file.splice(file.all.length, 0, lines);
      return undefined;
    }
    const end = usualLineEnd(bytes.toString('latin1', 0, 4096));
    const lead = bytes.length === 0 ? [LOG_TITLE, ''] : [0x0a, 0x0d].includes(bytes.at(-1) ?? 0) ? [] : [''];
    const text = [...lead, ...lines].join(end) + end;
    assertWithinLimit(this.shown(paths.log), bytes.length + Buffer.byteLength(text), limits.logBytes);
    return { path: paths.log, offset: bytes.length, text };
  }

  /** The files that differ from the disk so far. */
  changes(): FileChange[] {
    return [...this.#written].flatMap(([path, file]): FileChange[] => {
      const before = this.#read.get(path);
      if (!file) return before ? [{ path, before, after: undefined }] : [];
      const after = Buffer.from(file.toString());
      assertWithinLimit(this.shown(path), after.length, sizeLimit(path));
      return before?.equals(after) ? [] : [{ path, before, after }];
    });
  }

  /** What to write. The draft cannot be changed afterwards. */
  finish(): { changes: FileChange[]; append: Append | undefined } {
    if (this.#finished) return this.#finished;
    for (const [path, file] of this.#written) if (file) this.#restoreEscapedKeys(path, file);
    const isWrite = this.#written.size > 0 || this.#entries.length > 0;
    if (isWrite && !this.#areViewsRebuilt) this.rebuildViews();
    if (isWrite) this.#mendContext();
    const append = this.#append();
    this.#finished = { changes: this.changes(), append };
    return this.#finished;
  }
}
