import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../fs/paths';
import { unlessFailed } from '../../text/refusal';
import type { Depth } from '../model/changed';
import type { CheckoutState } from '../model/checkout-state';
import type { Repository } from '../model/repository';
import type { Workspace } from '../model/workspace';
import { folderIdentity, watchFolder } from './watch-folder';
import { type Watcher, watchTree } from './watch-tree';

/** Long enough to gather the files of one write, too short to notice. */
const GATHER_MS = 4;
/** The wait before each deeper reading. */
const WAIT_MS = {
  /** The changed rows are painted first. */
  checked: 30,
  /** How long files may disagree, or stay empty, before that is believed. */
  settled: 700,
};
/** In a burst the system may drop events, so past this many every file is checked. */
const MOST_PATHS = 1000;

const LEDGER_NAMES = ['_todo', 'todo'];
const SUBFOLDERS = ['tasks', 'archived', 'context'];
const VIEW_FILES = /^(tasks|todo)\.md$/;
const MARKDOWN_FILES = /^[^.].*\.(md|markdown)$/i;
/** A branch switch, a worktree coming or going, and a commit in any checkout. */
const GIT_FILES = /^(worktrees(\/[^/]+)?|(worktrees\/[^/]+\/)?(HEAD|gitdir|index|logs(\/HEAD)?))$/;

/** Something to watch. `role` tells apart two watchers of one folder. */
interface Target {
  folder: string;
  role: string;
  start: () => Watcher;
}

const keyOf = ({ folder, role }: Target) => [role, folder, folderIdentity(folder)].join(':');

const isRealFolder = (path: string) => unlessFailed(() => lstatSync(path, { throwIfNoEntry: false }))?.isDirectory();

/** Reads a repository again whenever its files change. */
export class RepositoryWatch {
  readonly #watchers = new Map<string, Watcher>();
  #changed = new Map<string, Set<string> | 'everything'>();
  #gathering: NodeJS.Timeout | undefined;
  readonly #deeperReadings = new Map<Depth, NodeJS.Timeout>();
  #state: 'new' | 'started' | 'stopped' = 'new';

  constructor(
    private readonly workspace: Workspace,
    private readonly repository: Repository,
    private readonly failed: (error: unknown) => void,
  ) {}

  #notePath(root: string, path: string): void {
    const paths = this.#changed.get(root) ?? new Set<string>();
    this.#changed.set(root, paths === 'everything' || paths.size >= MOST_PATHS ? 'everything' : paths.add(path));
    this.#readSoon();
  }

  #noteEverything(root: string): void {
    this.#changed.set(root, 'everything');
    this.#readSoon();
  }

  /** Any reading looks at the branches and the worktrees, so none of the ledger's files need be named. */
  #noteGit(path: string): void {
    const { root } = this.repository;
    // A commit changes no ledger file, but it ends the warning about an uncommitted sign-off.
    if (path.endsWith('/index')) this.workspace.announceChange(this.repository);
    if (!this.#changed.has(root)) this.#changed.set(root, new Set());
    this.#readSoon();
  }

  #readSoon(): void {
    if (this.#state === 'stopped') return;
    this.#gathering ??= setTimeout(() => {
      const changed = this.#changed;
      this.#changed = new Map();
      this.workspace
        .read(this.repository, { changed, depth: 'tasks' })
        .catch(this.failed)
        .finally(() => {
          this.#gathering = undefined;
          // Events that came during the reading start the next one.
          if (this.#changed.size > 0) this.#readSoon();
        });
    }, GATHER_MS);
  }

  #folderTarget(root: string, folder: string, role: string, touched: (name: string) => void): Target {
    const listener = { touched, lostTrack: () => this.#noteEverything(root), failed: this.failed };
    return { folder, role: `${root} ${role}`, start: () => watchFolder(folder, listener) };
  }

  #ledgerTargets({ root, reading }: CheckoutState, name: string): Target[] {
    // A link is followed only once the reading has trusted it.
    const folder = name === reading?.folderName ? realPath(join(root, name)) : join(root, name);
    if (!isRealFolder(folder)) return [];
    const top = this.#folderTarget(root, folder, name, (entry) => {
      if (SUBFOLDERS.includes(entry)) this.#noteEverything(root);
      else if (VIEW_FILES.test(entry)) this.#notePath(root, `${name}/${entry}`);
    });
    const below = SUBFOLDERS.filter((subfolder) => isRealFolder(join(folder, subfolder))).map((subfolder) =>
      this.#folderTarget(root, join(folder, subfolder), name, (entry) => {
        if (MARKDOWN_FILES.test(entry)) this.#notePath(root, `${name}/${subfolder}/${entry}`);
      }),
    );
    return [top, ...below];
  }

  #rootTarget(root: string): Target {
    const touched = () => this.#noteEverything(root);
    if (!isRealFolder(root)) {
      // chokidar waits for a folder that is not there, however many of those above it are missing too.
      return { folder: root, role: 'missing', start: () => watchTree(root, /^$/, { touched, failed: this.failed }) };
    }
    return this.#folderTarget(root, root, 'root', (entry) => {
      if (LEDGER_NAMES.includes(entry)) touched();
      else if (entry === '.git') this.#noteGit(entry);
    });
  }

  #targets(): Target[] {
    const { checkouts, gitFolder } = this.repository;
    const targets = checkouts.flatMap((checkout) => [
      this.#rootTarget(checkout.root),
      ...LEDGER_NAMES.flatMap((name) => this.#ledgerTargets(checkout, name)),
    ]);
    if (!gitFolder) return targets;
    const listener = { touched: (path: string) => this.#noteGit(path), failed: this.failed };
    return [...targets, { folder: gitFolder, role: 'git', start: () => watchTree(gitFolder, GIT_FILES, listener) }];
  }

  #planDeeperReading(depth: keyof typeof WAIT_MS): void {
    if (this.#deeperReadings.has(depth)) return;
    const read = () => {
      this.#deeperReadings.delete(depth);
      // Before a problem is believed, every file is checked, in case an event was lost.
      const changed = depth === 'settled' ? 'everything' : new Map<string, never>();
      this.workspace.read(this.repository, { changed, depth }).catch(this.failed);
    };
    this.#deeperReadings.set(depth, setTimeout(read, WAIT_MS[depth]));
  }

  #planDeeperReadings(): void {
    const awaited = this.repository.checkouts.flatMap(({ awaits }) => awaits ?? []);
    if (awaited.length === 0) this.#cancelDeeperReadings();
    for (const depth of awaited) this.#planDeeperReading(depth);
  }

  #cancelDeeperReadings(): void {
    for (const timer of this.#deeperReadings.values()) clearTimeout(timer);
    this.#deeperReadings.clear();
  }

  start(): Promise<void> {
    if (this.#state === 'new') this.#state = 'started';
    return this.update();
  }

  /** Call it after each reading. It resolves when any new watchers are ready. */
  async update(): Promise<void> {
    if (this.#state !== 'started') return;
    this.#planDeeperReadings();
    const targets = new Map(this.#targets().map((target) => [keyOf(target), target]));
    const outdated = [...this.#watchers].filter(([key]) => !targets.has(key));
    for (const [key] of outdated) this.#watchers.delete(key);
    // chokidar shares its handles by path, so the old watcher must be gone before the new one starts.
    await Promise.all(outdated.map(([, watcher]) => watcher.stop()));
    await this.#startWatchers(targets);
  }

  async #startWatchers(targets: Map<string, Target>): Promise<void> {
    const isStopped = () => this.#state === 'stopped';
    let hasStarted = false;
    for (const [key, target] of targets) {
      if (isStopped() || this.#watchers.has(key)) continue;
      const watcher = target.start();
      this.#watchers.set(key, watcher);
      await watcher.ready;
      hasStarted = true;
    }
    // Files may have changed between the reading and now.
    if (hasStarted && !isStopped()) {
      await this.workspace.read(this.repository, { changed: 'everything', depth: 'checked' });
    }
  }

  async stop(): Promise<void> {
    this.#state = 'stopped';
    clearTimeout(this.#gathering);
    this.#cancelDeeperReadings();
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.stop()));
  }
}
