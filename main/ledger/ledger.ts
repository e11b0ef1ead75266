import { lstatSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fingerprint } from '../files/digest';
import { limits } from '../files/limits';
import { splitLines } from '../files/lines';
import { decode, linkRefusal, readBytes } from '../files/read';
import { ignoring, MISSING, Refusal } from '../files/refusal';
import { type Checkpoint, parseCheckpoint } from './format/checkpoint';
import { type Delivery, isCompleted, parseDelivery } from './format/delivery';
import { Log } from './format/log';
import { parseRows, type PlacedRow, type View } from './format/rows';
import { parseTask, type Task } from './format/task';
import { type Language, parseLanguage } from './format/words';
import { isLedgerPath, paths, sizeLimit, type TaskFolder, taskPath } from './layout';
import { compareSlugs, isSlug } from './slug';

export interface Archive extends Task {
  delivery: (Delivery & { line: number }) | undefined;
  completed: boolean;
}

export function parseArchive(slug: string, lines: readonly string[]): Archive {
  const delivery = parseDelivery(lines);
  return { ...parseTask(slug, lines, true), delivery, completed: isCompleted(delivery) };
}

/** Reads one ledger's files, and never writes. It trusts a folder once checked, so make a new one for each reading. */
export class Ledger {
  readonly folder: string;
  readonly #checkedFolders = new Set<string>();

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
    if (!isLedgerPath(path)) throw new Refusal('unsafe-path', `"${path}" is not a ledger file.`);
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

  /** The names of the Markdown files in a folder, without `.md`, whether or not they are slugs. */
  fileNames(folder: TaskFolder): string[] {
    const entries = ignoring(MISSING, () => readdirSync(this.subfolder(folder))) ?? [];
    const names = entries.filter((name) => name.endsWith('.md') && !name.startsWith('.'));
    if (names.length > limits.tasks) {
      throw new Refusal('too-large', `${this.shown(folder)} is over the limit of ${limits.tasks} tasks.`);
    }
    return names.map((name) => name.slice(0, -3));
  }

  slugs(folder: TaskFolder = 'tasks'): string[] {
    return this.fileNames(folder).filter(isSlug).sort(compareSlugs);
  }

  /** A refusal to read a file, as words that follow its name. */
  faultOf(path: string, { message }: Error): string {
    const names = [`${join(this.folder, path)} `, `${this.shown(path)} `];
    return message.slice(names.find((name) => message.startsWith(name))?.length).replace(/\.$/, '');
  }

  /** A file that cannot be read comes back as a task with a fault, so that it hides no other. */
  #parse<T extends Task>(slug: string, folder: TaskFolder, parse: (slug: string, lines: string[]) => T): T | undefined {
    const path = taskPath(slug, folder);
    try {
      const text = this.text(path);
      if (text === undefined) return undefined;
      const task = parse(slug, splitLines(text));
      if (task.state === 'review') task.version = fingerprint(text);
      return task;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...parse(slug, []), fault: { kind: 'unreadable', line: 1, message: this.faultOf(path, error) } };
    }
  }

  task(slug: string): Task | undefined {
    return this.#parse(slug, 'tasks', parseTask);
  }

  archive(slug: string): Archive | undefined {
    return this.#parse(slug, 'archived', parseArchive);
  }

  tasks(): Task[] {
    return this.slugs().flatMap((slug) => this.task(slug) ?? []);
  }

  archives(): Archive[] {
    return this.slugs('archived').flatMap((slug) => this.archive(slug) ?? []);
  }

  rows(view: View): PlacedRow[] {
    return parseRows(view, this.lines(paths[view]) ?? []);
  }

  /** With `tailBytes`, only the newest entries, whose positions then count from the first one read. */
  log(tailBytes?: number): Log {
    const bytes = this.bytes(paths.log, tailBytes) ?? Buffer.alloc(0);
    return new Log(bytes.length === tailBytes ? bytes.subarray(bytes.indexOf('\n') + 1) : bytes);
  }

  checkpoint(): Checkpoint {
    return parseCheckpoint(this.lines(paths.checkpoint) ?? []);
  }

  language(): Language {
    return parseLanguage(this.text(paths.language));
  }
}
