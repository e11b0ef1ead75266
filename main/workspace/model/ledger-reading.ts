import { ignoring } from '../../fs/errors';
import { forEachPaced, restIfDue } from '../../fs/pace';
import { signatureOf } from '../../fs/signature';
import { misnamedFiles, type ParsedView, parseView, readView } from '../../ledger/disagreements';
import {
  type ArchiveCheck,
  checkArchive,
  contextProblems,
  problemChecks,
  unfinishedProblems,
} from '../../ledger/doctor';
import type { Checkpoint } from '../../ledger/format/checkpoint';
import { type View, VIEWS } from '../../ledger/format/rows';
import type { Task } from '../../ledger/format/task';
import { parseTaskPath, paths, type TaskFolder, taskPath, WORK_FOLDER } from '../../ledger/layout';
import { type Archive, Ledger } from '../../ledger/ledger';
import type { Problem } from '../../ledger/problem';
import { compareSlugs } from '../../ledger/slug';
import { unlessRefused } from '../../text/refusal';
import type { Changed } from './changed';
import { type History, readHistory, retimedSlugs } from './history';

const LOG_TAIL_BYTES = 128 * 1024;
const TASK_FOLDERS = ['tasks', 'archived'] as const;
/** The files and folders that can show a problem by themselves, in the order that doctor reports them. */
const PROBLEM_PLACES = [WORK_FOLDER, ...TASK_FOLDERS, paths.log, paths.checkpoint];

/** What a reading found. */
export interface Difference {
  /** The tasks whose rows may differ. */
  slugs: Set<string>;
  wasRead: boolean;
}

/** V8 keeps the whole text of a file for as long as any piece of it is kept, but a copy has only the pieces. */
const detached = <Value>(value: Value): Value => structuredClone(value);

function sortBySlug<Value>(map: Map<string, Value>): void {
  const entries = [...map].sort(([a], [b]) => compareSlugs(a, b));
  map.clear();
  for (const [slug, value] of entries) map.set(slug, value);
}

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
  readonly #fileProblems = new Map<string, Problem[]>();
  readonly #unsorted = new Set<Map<string, unknown>>();
  #areProblemsOutdated = true;

  constructor(
    readonly root: string,
    readonly folderName: string,
  ) {}

  open(): Ledger {
    return new Ledger(this.root, this.folderName);
  }

  outdateProblems(): void {
    this.#areProblemsOutdated = true;
  }

  /** An archive is kept whole only once something has asked for it. */
  archive(slug: string): Archive | undefined {
    if (!this.archiveChecks.has(slug)) return undefined;
    if (!this.#archives.has(slug)) this.#archives.set(slug, this.open().archive(slug));
    return this.#archives.get(slug);
  }

  /** A file that was named is read whatever its signature, since two writes can share one. */
  #isDue(ledger: Ledger, path: string, changed: Changed): boolean {
    const signature = ignoring(['EACCES'], () => signatureOf(ledger.resolve(path))) ?? '';
    const hasChanged = this.#signatures.get(path) !== signature;
    if (signature || !parseTaskPath(path)) this.#signatures.set(path, signature);
    else this.#signatures.delete(path);
    return hasChanged || changed !== 'everything';
  }

  #store<Value>(map: Map<string, Value>, slug: string, value: Value | undefined): void {
    if (value && !map.has(slug)) this.#unsorted.add(map);
    if (value) map.set(slug, value);
    else map.delete(slug);
    this.#areProblemsOutdated = true;
  }

  #readTask(ledger: Ledger, folder: TaskFolder, slug: string): void {
    if (folder === 'tasks') {
      this.#store(this.tasks, slug, detached(ledger.task(slug)));
      return;
    }
    const archive = ledger.archive(slug);
    this.#archives.delete(slug);
    this.#store(this.archiveChecks, slug, archive && checkArchive(archive));
  }

  #setFileProblems(place: string, problems: Problem[]): void {
    const known = this.#fileProblems.get(place) ?? [];
    this.#fileProblems.set(place, problems);
    if (JSON.stringify(known) !== JSON.stringify(problems)) this.#areProblemsOutdated = true;
  }

  /** Reads the open and closed tasks among `changed`, which holds paths in the ledger folder. */
  async readTasks(changed: Changed): Promise<Difference> {
    const ledger = this.open();
    const slugs = new Set<string>();
    for (const folder of TASK_FOLDERS) {
      const named = changed === 'everything' ? undefined : [...changed].filter((path) => path.startsWith(`${folder}/`));
      const known = folder === 'tasks' ? this.tasks : this.archiveChecks;
      const candidates =
        named?.flatMap((path) => parseTaskPath(path)?.slug ?? []) ??
        new Set([...ledger.slugs(folder), ...known.keys()]);
      await forEachPaced(candidates, (slug) => {
        if (!this.#isDue(ledger, taskPath(slug, folder), changed)) return;
        this.#readTask(ledger, folder, slug);
        slugs.add(slug);
      });
      const mayBeMisnamed = !named || named.some((path) => !parseTaskPath(path));
      if (mayBeMisnamed) this.#setFileProblems(folder, misnamedFiles(ledger, folder));
    }
    // `check` goes by signatures, and so reads the other files that were named.
    for (const path of changed === 'everything' ? [] : changed) {
      if (!parseTaskPath(path)) this.#signatures.delete(path);
    }
    return { slugs, wasRead: slugs.size > 0 };
  }

  /** Returns the tasks whose times it changes. */
  #readLog(ledger: Ledger): string[] {
    const before = this.history;
    const entries = unlessRefused(() => ledger.log(LOG_TAIL_BYTES).slice()) ?? [];
    this.history = detached(readHistory(entries));
    this.#setFileProblems(paths.log, contextProblems(ledger, paths.log));
    return retimedSlugs(this.tasks.values(), before, this.history);
  }

  #readCheckpoint(ledger: Ledger): string[] {
    this.checkpoint = unlessRefused(() => ledger.checkpoint());
    this.#setFileProblems(paths.checkpoint, contextProblems(ledger, paths.checkpoint));
    return [];
  }

  /** Returns the tasks with a faulty file, whose state and label come from the index. */
  #readView(ledger: Ledger, view: View): string[] {
    this.views[view] = readView(ledger, view);
    this.#areProblemsOutdated = true;
    return view === 'index' ? [...this.tasks.values()].filter(({ fault }) => fault).map(({ slug }) => slug) : [];
  }

  /** Reads the other files that have changed, and finds the problems. Its steps grow with the ledger, so it rests. */
  async check(): Promise<Difference> {
    const ledger = this.open();
    const found: Difference = { slugs: new Set(), wasRead: false };
    const files = [
      { path: paths.log, read: () => this.#readLog(ledger) },
      { path: paths.checkpoint, read: () => this.#readCheckpoint(ledger) },
      ...VIEWS.map((view) => ({ path: paths[view], read: () => this.#readView(ledger, view) })),
    ];
    await forEachPaced(files, ({ path, read }) => {
      if (!this.#isDue(ledger, path, 'everything')) return;
      found.wasRead = true;
      for (const slug of read()) found.slugs.add(slug);
    });
    this.#setFileProblems(WORK_FOLDER, unfinishedProblems(ledger));
    if (!this.#areProblemsOutdated) return found;

    // Doctor goes through the tasks by slug, which decides the member of a cycle that it names.
    await forEachPaced(this.#unsorted, sortBySlug);
    this.#unsorted.clear();
    const { tasks, archiveChecks: archives, views } = this;
    const fileProblems = PROBLEM_PLACES.flatMap((place) => this.#fileProblems.get(place) ?? []);
    this.#areProblemsOutdated = false;
    await restIfDue();
    const problems: Problem[][] = [];
    await forEachPaced(problemChecks(ledger, { tasks, archives, views, fileProblems }), (check) =>
      problems.push(check()),
    );
    this.problems = problems.flat();
    return found;
  }
}
