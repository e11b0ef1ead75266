import { ignoring } from '../../fs/errors';
import { unlessRefused } from '../../text/refusal';
import { misnamedFiles, type ParsedView, parseView, readView } from '../../ledger/disagreements';
import {
  type ArchiveCheck,
  checkArchive,
  contextProblems,
  findProblems,
  unfinishedProblems,
} from '../../ledger/doctor';
import type { Checkpoint } from '../../ledger/format/checkpoint';
import { type View, VIEWS } from '../../ledger/format/rows';
import type { Task } from '../../ledger/format/task';
import { parseTaskPath, paths, type TaskFolder, taskPath, WORK_FOLDER } from '../../ledger/layout';
import { type Archive, Ledger } from '../../ledger/ledger';
import { type History, readHistory } from './history';
import { forEachPaced } from '../../fs/pace';
import { signatureOf } from '../../fs/signature';
import type { Problem } from '../../ledger/problem';

const LOG_TAIL_BYTES = 128 * 1024;

/** `changed` holds paths in the ledger folder. Without it, every file is checked. */
export type Changed = ReadonlySet<string> | undefined;

/** One checkout's ledger in memory. Reading again opens only the files that have changed. */
export class LedgerReading {
  readonly tasks = new Map<string, Task>();
  readonly archiveChecks = new Map<string, ArchiveCheck>();
  history: History = readHistory([]);
  checkpoint: Checkpoint | undefined;
  problems: Problem[] = [];
  readonly views: Record<View, ParsedView> = { index: parseView('index', []), queue: parseView('queue', []) };
  readonly #archives = new Map<string, Archive | undefined>();
  readonly #signatures = new Map<string, string>();
  /** By the file or folder that shows them. */
  readonly #fileProblems = new Map<string, Problem[]>();

  constructor(
    readonly root: string,
    readonly folderName: string,
  ) {}

  open(): Ledger {
    return new Ledger(this.root, this.folderName);
  }

  /** An archive is kept whole only once something has asked for it. */
  archive(slug: string): Archive | undefined {
    if (!this.archiveChecks.has(slug)) return undefined;
    if (!this.#archives.has(slug)) this.#archives.set(slug, this.open().archive(slug));
    return this.#archives.get(slug);
  }

  #hasChanged(ledger: Ledger, path: string): boolean {
    const signature = ignoring(['EACCES'], () => signatureOf(ledger.resolve(path))) ?? '';
    const hasChanged = this.#signatures.get(path) !== signature;
    if (signature || !parseTaskPath(path)) this.#signatures.set(path, signature);
    else this.#signatures.delete(path);
    return hasChanged;
  }

  #readTask(ledger: Ledger, slug: string): void {
    const task = ledger.task(slug);
    if (task) this.tasks.set(slug, task);
    else this.tasks.delete(slug);
  }

  #readArchive(ledger: Ledger, slug: string): void {
    const archive = ledger.archive(slug);
    this.#archives.delete(slug);
    if (archive) this.archiveChecks.set(slug, checkArchive(archive));
    else this.archiveChecks.delete(slug);
  }

  #readLog(ledger: Ledger): void {
    this.history = readHistory(unlessRefused(() => ledger.log(LOG_TAIL_BYTES).slice()) ?? []);
    this.#fileProblems.set(paths.log, contextProblems(ledger, paths.log));
  }

  #readCheckpoint(ledger: Ledger): void {
    this.checkpoint = unlessRefused(() => ledger.checkpoint());
    this.#fileProblems.set(paths.checkpoint, contextProblems(ledger, paths.checkpoint));
  }

  /** Returns whether they differ from those known. */
  #setFileProblems(place: string, problems: Problem[]): boolean {
    const known = this.#fileProblems.get(place) ?? [];
    this.#fileProblems.set(place, problems);
    return JSON.stringify(known) !== JSON.stringify(problems);
  }

  /** Returns whether anything was read. */
  async read(changed: Changed): Promise<boolean> {
    const ledger = this.open();
    let hasChanged = this.#setFileProblems(WORK_FOLDER, unfinishedProblems(ledger));
    const readIfDue = (path: string, read: () => void) => {
      if (changed && !changed.has(path)) return;
      if (!this.#hasChanged(ledger, path) && !changed) return;
      hasChanged = true;
      read();
    };

    const readFolder = async (folder: TaskFolder, known: Iterable<string>, read: (slug: string) => void) => {
      const named = changed && [...changed].filter((path) => path.startsWith(`${folder}/`)).map(parseTaskPath);
      const slugs = named?.flatMap((task) => task?.slug ?? []) ?? new Set([...ledger.slugs(folder), ...known]);
      await forEachPaced(slugs, (slug) => readIfDue(taskPath(slug, folder), () => read(slug)));
      const mayBeMisnamed = !named || named.includes(undefined);
      if (mayBeMisnamed && this.#setFileProblems(folder, misnamedFiles(ledger, folder))) hasChanged = true;
    };
    await readFolder('tasks', this.tasks.keys(), (slug) => this.#readTask(ledger, slug));
    await readFolder('archived', this.archiveChecks.keys(), (slug) => this.#readArchive(ledger, slug));

    const others = [
      ...VIEWS.map((view) => ({ path: paths[view], read: () => (this.views[view] = readView(ledger, view)) })),
      { path: paths.log, read: () => this.#readLog(ledger) },
      { path: paths.checkpoint, read: () => this.#readCheckpoint(ledger) },
    ];
    await forEachPaced(others, ({ path, read }) => readIfDue(path, read));

    if (!hasChanged) return false;
    const fileProblems = [...this.#fileProblems.values()].flat();
    this.problems = findProblems(ledger, {
      tasks: this.tasks,
      archives: this.archiveChecks,
      views: this.views,
      fileProblems,
    });
    return true;
  }
}
