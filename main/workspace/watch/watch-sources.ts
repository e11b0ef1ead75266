import type { SourceFile } from '../../sources/types';
import type { Repository } from '../model/repository';
import { hasWaits, type SourceSummary } from '../model/source-list';
import type { Workspace } from '../model/workspace';
import { isAtOrBelow, SourceFolders } from './source-folders';

/** Long enough for a program that empties a file and then writes it. */
const GATHER_MS = 50;
/** Past this many changed paths, every source of the repository is read again. */
const MOST_PATHS = 200;

export interface SourceQuestion {
  root: string;
  files: SourceFile[];
  /** The refs that the owner has dismissed. */
  dismissed: string[];
}

/** The app does both on its worker, so that no task file or parser is ever in the main process. */
export interface SourceReader {
  /** Leaves out a file that has nothing to list. */
  summarise: (question: SourceQuestion) => Promise<SourceSummary[]>;
  tracked: (root: string) => Promise<string[]>;
  failed: (error: unknown) => void;
}

interface Followed {
  folders: SourceFolders;
  /** By a source's path, as of its last reading. */
  stamps: Map<string, string>;
  touched: Set<string>;
  /** What the ledger and the owner's record had to say about sources, when last looked at. */
  bearing: string;
  knowsTracked: boolean;
}

/** A change in any of these can list or hide a wait, or bring back a folder that was missing. */
function bearingOf({ rows, record, checkouts }: Repository): string {
  const tracking = rows.filter(({ source }) => source).map(({ slug, source }) => [slug, source]);
  return JSON.stringify([checkouts[0].status, record.dismissedWaits, tracking]);
}

/** Keeps the summaries of every repository's plans and trackers current. It reads only those that have changed. */
export class SourceWatch {
  readonly #followed = new Map<Repository, Followed>();
  readonly #due = new Set<Repository>();
  #subscriptions: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;
  #reading = Promise.resolve();

  constructor(
    private readonly workspace: Workspace,
    private readonly reader: SourceReader,
  ) {}

  start(): void {
    this.#subscriptions = [
      this.workspace.on('list', () => this.#followList()),
      this.workspace.on('changed', (repository) => this.#checkBearing(repository)),
    ];
    this.#followList();
  }

  /** Compares every source with what was read, for whatever no watcher has reported. */
  refresh(): void {
    for (const repository of this.#followed.keys()) this.#readSoon(repository);
  }

  #followList(): void {
    const { repositories } = this.workspace;
    for (const repository of this.#followed.keys()) if (!repositories.includes(repository)) this.#forget(repository);
    for (const repository of repositories) {
      if (this.#followed.has(repository)) this.#checkBearing(repository);
      else this.#follow(repository);
    }
  }

  #follow(repository: Repository): void {
    const touched = new Set<string>();
    const notePath = (path: string) => {
      touched.add(touched.size < MOST_PATHS ? path : '');
      this.#readSoon(repository);
    };
    const folders = new SourceFolders(repository.root, notePath, this.reader.failed);
    const bearing = bearingOf(repository);
    this.#followed.set(repository, { folders, stamps: new Map(), touched, bearing, knowsTracked: false });
    this.#readSoon(repository);
  }

  #forget(repository: Repository): void {
    this.#followed.get(repository)?.folders.stop();
    this.#followed.delete(repository);
    this.#due.delete(repository);
  }

  #checkBearing(repository: Repository): void {
    const followed = this.#followed.get(repository);
    const bearing = bearingOf(repository);
    if (!followed || bearing === followed.bearing) return;
    followed.bearing = bearing;
    followed.knowsTracked = false;
    if (repository.sourceRevision > 0) this.workspace.setSources(repository, repository.sourceList);
    this.#readSoon(repository);
  }

  #readSoon(repository: Repository): void {
    if (!this.#followed.has(repository)) return;
    this.#due.add(repository);
    this.#timer ??= setTimeout(() => {
      this.#reading = this.#readDue();
    }, GATHER_MS);
  }

  /** One repository at a time, so that the worker stays free for what the owner asks. */
  async #readDue(): Promise<void> {
    for (const repository of [...this.#due]) {
      this.#due.delete(repository);
      await this.#read(repository).catch(this.reader.failed);
      // The panel waits for a first answer, even if there is nothing to list or the reading failed.
      if (repository.sourceRevision === 0) this.workspace.setSources(repository, repository.sourceList);
    }
    this.#timer = undefined;
    for (const repository of this.#due) this.#readSoon(repository);
  }

  async #read(repository: Repository): Promise<void> {
    const followed = this.#followed.get(repository);
    if (!followed) return;
    const sources = await this.#readChanged(repository, followed);
    const before = repository.sourceList;
    let { tracked } = before;
    if (!followed.knowsTracked && hasWaits(sources)) {
      const { bearing } = followed;
      tracked = await this.reader.tracked(repository.root);
      followed.knowsTracked = bearing === followed.bearing;
    }
    if (sources !== before.sources || tracked !== before.tracked) {
      this.workspace.setSources(repository, { sources, tracked });
    }
  }

  /** Gives back the same list if no source has changed. */
  async #readChanged({ root, record, sourceList }: Repository, followed: Followed): Promise<SourceSummary[]> {
    // Two writes can be too close together for a file's stamp to tell them apart.
    const touched = [...followed.touched];
    followed.touched.clear();
    const isTouched = (path: string) => touched.some((each) => isAtOrBelow(path, each) || isAtOrBelow(each, path));
    const found = await followed.folders.survey();
    const files = found
      .filter(({ file, stamp }) => stamp !== followed.stamps.get(file.path) || isTouched(file.path))
      .map(({ file }) => file);
    if (files.length === 0 && found.length === followed.stamps.size) return sourceList.sources;

    const dismissed = record.dismissedWaits?.map(({ ref }) => ref) ?? [];
    const fresh = files.length > 0 ? await this.reader.summarise({ root, files, dismissed }) : [];
    followed.stamps = new Map(found.map(({ file, stamp }) => [file.path, stamp]));
    const byPath = new Map(sourceList.sources.map((summary) => [summary.path, summary]));
    for (const { path } of files) byPath.delete(path);
    for (const summary of fresh) byPath.set(summary.path, summary);
    return found.flatMap(({ file }) => byPath.get(file.path) ?? []);
  }

  async stop(): Promise<void> {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const repository of this.#followed.keys()) this.#forget(repository);
    clearTimeout(this.#timer);
    await this.#reading;
  }
}
