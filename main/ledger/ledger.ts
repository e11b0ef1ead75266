import { lstatSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fingerprint } from '../fs/digest';
import { limits } from '../fs/limits';
import { splitLines } from '../text/lines';
import { decode, linkRefusal, notUtf8, peekSmallFile, readBytes } from '../fs/read';
import { ignoring, MISSING } from '../fs/errors';
import { refusal, unlessRefused } from '../text/refusal';
import { restoreHead, restoreTask } from './foreign-edits';
import { type Checkpoint, parseCheckpoint } from './format/checkpoint';
import { type Delivery, isCompleted, parseDelivery } from './format/delivery';
import { parseHead, type TaskHead, usualHead } from './format/head';
import { isUtf16, Log } from './format/log';
import { parseRows, type PlacedRow, type View } from './format/rows';
import { parseTask, parseTaskKeys, type Task, type TaskKeys } from './format/task';
import { type Language, parseLanguage } from '../text/language';
import { isLedgerPath, NOT_A_TASK, paths, sizeLimit, slugOfFile, type TaskFolder, taskPath } from './layout';
import { unreadableFault } from './problem';
import { compareSlugs } from './slug';

export interface Archive extends Task {
  delivery: (Delivery & { line: number }) | undefined;
  completed: boolean;
}

function parseArchive(slug: string, lines: readonly string[]): Archive {
  const delivery = parseDelivery(lines);
  return Object.assign(parseTask(slug, lines, true), { delivery, completed: isCompleted(delivery) });
}

/**
 * Reads one ledger's files, and never writes. It checks and lists a folder once, and reads the whole log once, so make a
 * new one for each reading.
 */
export class Ledger {
  readonly folder: string;
  readonly #checkedFolders = new Set<string>();
  readonly #contents = new Map<TaskFolder, { slugs: string[]; misnamed: string[] }>();
  #logBytes: Buffer | undefined;

  /** `name` is the ledger folder within the root: `_todo` or `todo`. */
  constructor(
    readonly root: string,
    readonly name: string,
  ) {
    this.folder = join(root, name);
  }

  subfolder(name: string): string {
    const path = this.folder + sep + name;
    if (!this.#checkedFolders.has(name)) {
      if (ignoring(MISSING, () => lstatSync(path))?.isSymbolicLink()) throw linkRefusal(path);
      this.#checkedFolders.add(name);
    }
    return path;
  }

  /** The only way from a path in the ledger to a path on the disk. */
  resolve(path: string): string {
    if (!isLedgerPath(path)) throw refusal('ledger.not-its-file', { path });
    const slash = path.indexOf('/');
    return (slash < 0 ? this.folder : this.subfolder(path.slice(0, slash))) + sep + path.slice(slash + 1);
  }

  /** A path as messages give it: from the root. */
  shown(path: string): string {
    return `${this.name}/${path}`;
  }

  has(path: string): boolean {
    return ignoring(MISSING, () => lstatSync(this.resolve(path), { throwIfNoEntry: false })) !== undefined;
  }

  bytes(path: string, tailBytes?: number): Buffer | undefined {
    return readBytes(this.resolve(path), sizeLimit(path), tailBytes);
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    return bytes && decode(bytes, this.shown(path));
  }

  lines(path: string): string[] | undefined {
    const text = this.text(path);
    return text === undefined ? undefined : splitLines(text);
  }

  /** The Markdown files in a folder: the slugs of the tasks, in order, and the names that can be no task's. */
  contents(folder: TaskFolder): { slugs: string[]; misnamed: string[] } {
    const known = this.#contents.get(folder);
    if (known) return known;
    const slugs: string[] = [];
    const misnamed: string[] = [];
    for (const name of ignoring(MISSING, () => readdirSync(this.subfolder(folder))) ?? []) {
      const slug = slugOfFile(name);
      if (slug !== undefined) slugs.push(slug);
      else if (/\.(md|markdown)$/i.test(name) && !NOT_A_TASK.test(name)) misnamed.push(name);
    }
    if (slugs.length > limits.tasks) {
      throw refusal('ledger.too-many-tasks', { folder: this.shown(folder), limit: limits.tasks });
    }
    const contents = { slugs: slugs.sort(compareSlugs), misnamed };
    this.#contents.set(folder, contents);
    return contents;
  }

  slugs(folder: TaskFolder = 'tasks'): string[] {
    return this.contents(folder).slugs;
  }

  /** The log, as far as it helps to read a task that the original plugin has rewritten. */
  protected logForTasks(): Buffer {
    return unlessRefused(() => this.logBytes()) ?? Buffer.alloc(0);
  }

  /** A file that cannot be read comes back as a task with a fault, so that it hides no other. */
  #parse<T extends TaskHead>(path: string, parse: (text: string) => T): T | undefined {
    try {
      const text = this.text(path);
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      return { ...parse(''), fault: unreadableFault(error) };
    }
  }

  head(slug: string): TaskHead | undefined {
    return this.#parse(taskPath(slug), (text) => this.headFrom(slug, splitLines(text)));
  }

  /** Of every open task, by slug and in that order. */
  heads(): Map<string, TaskHead> {
    const heads = new Map<string, TaskHead>();
    const folder = this.subfolder('tasks') + sep;
    for (const slug of this.slugs()) {
      const head = usualHead(slug, peekSmallFile(`${folder}${slug}.md`)) ?? this.head(slug);
      if (head) heads.set(slug, head);
    }
    return heads;
  }

  /** A quick test that rules out most of the open tasks that do not list `predecessor`. */
  mayDependOn(slug: string, predecessor: string): boolean {
    return unlessRefused(() => this.bytes(taskPath(slug)))?.includes(predecessor) ?? false;
  }

  headFrom(slug: string, lines: readonly string[]): TaskHead {
    return restoreHead(parseHead(slug, lines), lines, () => this.logForTasks());
  }

  taskFrom(slug: string, text: string): Task {
    const lines = splitLines(text);
    const task = restoreTask(parseTask(slug, lines), lines, () => this.logForTasks());
    if (task.state === 'review') task.version = fingerprint(text);
    return task;
  }

  archiveFrom(slug: string, text: string): Archive {
    const lines = splitLines(text);
    return restoreTask(parseArchive(slug, lines), lines, () => this.logForTasks());
  }

  /** Its title and description may have backslashes that `task` would take out. */
  taskKeys(slug: string): TaskKeys | undefined {
    return this.#parse(taskPath(slug), (text) => parseTaskKeys(slug, splitLines(text)));
  }

  task(slug: string): Task | undefined {
    return this.#parse(taskPath(slug), (text) => this.taskFrom(slug, text));
  }

  archive(slug: string): Archive | undefined {
    return this.#parse(taskPath(slug, 'archived'), (text) => this.archiveFrom(slug, text));
  }

  tasks(): Task[] {
    return this.slugs().flatMap((slug) => this.task(slug) ?? []);
  }

  archives(): Archive[] {
    return this.slugs('archived').flatMap((slug) => this.archive(slug) ?? []);
  }

  rows(view: View): PlacedRow[] {
    return parseRows(view, this.lines(paths[view]) ?? []).rows;
  }

  logBytes(): Buffer {
    this.#logBytes ??= this.bytes(paths.log) ?? Buffer.alloc(0);
    if (isUtf16(this.#logBytes)) throw notUtf8(this.shown(paths.log));
    return this.#logBytes;
  }

  /** With `tailBytes`, only the newest entries, whose positions then count from the first one read. */
  log(tailBytes?: number): Log {
    const tail = tailBytes === undefined ? undefined : this.bytes(paths.log, tailBytes);
    const isCut = tail !== undefined && tail.length === tailBytes && !tail.includes(0);
    return new Log(isCut ? tail.subarray(tail.indexOf('\n') + 1) : this.logBytes());
  }

  /** `log` holds the bytes of this ledger's log, as a change has read or mended them. */
  highestIdIn(log: Buffer): number {
    return new Log(log).highestId;
  }

  checkpoint(): Checkpoint {
    return parseCheckpoint(this.lines(paths.checkpoint) ?? []);
  }

  language(): Language {
    return parseLanguage(this.text(paths.language));
  }
}
