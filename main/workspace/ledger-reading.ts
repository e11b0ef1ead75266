import { lstatSync } from 'node:fs';
import { ignoring, MISSING } from '../files/refusal';
import {
  findDisagreements,
  type ParsedView,
  parseView,
  type Problem,
  readView,
  unreadable,
} from '../ledger/disagreements';
import type { Checkpoint } from '../ledger/format/checkpoint';
import type { View } from '../ledger/format/rows';
import type { Task } from '../ledger/format/task';
import { parseTaskPath, paths, taskPath } from '../ledger/layout';
import { type Archive, Ledger } from '../ledger/ledger';
import { type History, readHistory } from './history';
import { forEachPaced } from '../files/pace';

const LOG_TAIL_BYTES = 128 * 1024;

/** `changed` holds paths in the ledger folder. Without it, every file is checked. */
export type Changed = ReadonlySet<string> | undefined;

/** One checkout's ledger in memory. Reading again opens only the files that have changed. */
export class LedgerReading {
  readonly tasks = new Map<string, Task>();
  archivedSlugs = new Set<string>();
  history: History = readHistory([]);
  checkpoint: Checkpoint | undefined;
  problems: Problem[] = [];
  readonly views: Record<View, ParsedView> = { index: parseView('index', []), queue: parseView('queue', []) };
  readonly #archives = new Map<string, Archive | undefined>();
  readonly #signatures = new Map<string, string>();
  readonly #unreadable = new Map<string, Problem>();

  constructor(
    readonly root: string,
    readonly folderName: string,
  ) {}

  open(): Ledger {
    return new Ledger(this.root, this.folderName);
  }

  /** Archives are read only when something asks for one. */
  archive(slug: string): Archive | undefined {
    if (!this.archivedSlugs.has(slug)) return undefined;
    if (!this.#archives.has(slug)) {
      const ledger = this.open();
      this.#hasChanged(ledger, taskPath(slug, 'archived'));
      this.#archives.set(slug, ledger.archive(slug));
    }
    return this.#archives.get(slug);
  }

  #hasChanged(ledger: Ledger, path: string): boolean {
    const stats = ignoring([...MISSING, 'EACCES'], () => lstatSync(ledger.resolve(path), { throwIfNoEntry: false }));
    const signature = stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
    const hasChanged = this.#signatures.get(path) !== signature;
    if (stats || !parseTaskPath(path)) this.#signatures.set(path, signature);
    else this.#signatures.delete(path);
    return hasChanged;
  }

  #readOther(ledger: Ledger, path: string, read: () => void): void {
    this.#unreadable.delete(path);
    try {
      read();
    } catch (error) {
      this.#unreadable.set(path, unreadable(ledger, path, error));
    }
  }

  /** Returns whether anything was read. */
  async read(changed: Changed): Promise<boolean> {
    const ledger = this.open();
    let reads = 0;
    const isDue = (path: string) => {
      if (changed && !changed.has(path)) return false;
      const due = this.#hasChanged(ledger, path) || changed !== undefined;
      if (due) reads++;
      return due;
    };

    const named = [...(changed ?? [])].flatMap((path) => parseTaskPath(path) ?? []);
    const slugsIn = (folder: string) => named.flatMap((each) => (each.folder === folder ? each.slug : []));
    await forEachPaced(changed ? slugsIn('tasks') : new Set([...ledger.slugs(), ...this.tasks.keys()]), (slug) => {
      if (!isDue(taskPath(slug))) return;
      const task = ledger.task(slug);
      if (task) this.tasks.set(slug, task);
      else this.tasks.delete(slug);
    });

    if (!changed || slugsIn('archived').length > 0) {
      const slugs = ledger.slugs('archived');
      if (slugs.length !== this.archivedSlugs.size || slugs.some((slug) => !this.archivedSlugs.has(slug))) reads++;
      this.archivedSlugs = new Set(slugs);
      await forEachPaced([...this.#archives.keys()], (slug) => {
        if (isDue(taskPath(slug, 'archived'))) this.#archives.delete(slug);
      });
    }

    const steps = [
      ...(['index', 'queue'] as const).map((view) => ({
        path: paths[view],
        read: () => (this.views[view] = readView(ledger, view)),
      })),
      { path: paths.log, read: () => (this.history = readHistory(ledger.log(LOG_TAIL_BYTES).slice())) },
      { path: paths.checkpoint, read: () => (this.checkpoint = ledger.checkpoint()) },
    ];
    await forEachPaced(steps, (step) => {
      if (isDue(step.path)) this.#readOther(ledger, step.path, step.read);
    });

    if (reads === 0) return false;
    const disagreements = findDisagreements(this.views, this.tasks, (slug) => this.archivedSlugs.has(slug));
    this.problems = [...this.#unreadable.values(), ...disagreements];
    return true;
  }
}
