import { statSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../fs/paths';
import type { Repository } from '../model/repository';
import { watchTree } from './watch-tree';
import type { Workspace } from '../model/workspace';

/** Long enough to gather the files of one write, too short to notice. */
const GATHER_MS = 4;
/** How long files may disagree, or stay empty, before that is believed. */
const SETTLE_MS = 700;

const LEDGER_FILES =
  /^(\.git|_?todo(\/(tasks|todo)\.md|\/(tasks|archived|context)(\/[^/.][^/]*\.([mM][dD]|markdown))?)?)$/;
const LINKED_LEDGER_FILES = /^((tasks|todo)\.md|(tasks|archived|context)(\/[^/.][^/]*\.([mM][dD]|markdown))?)$/;
/** A branch switch, a worktree coming or going, and a commit in one. */
const GIT_FILES = /^(HEAD|worktrees(\/[^/]+(\/(HEAD|gitdir|index))?)?)$/;

interface Target {
  folder: string;
  wanted: RegExp;
  touched: (path: string, isFolder: boolean) => void;
}

/** A folder that is mounted or made again is another folder, of which an old watcher hears nothing. */
function identityOf(folder: string): string {
  try {
    const { dev, ino, birthtimeMs } = statSync(folder);
    return `${folder}:${dev}:${ino}:${birthtimeMs}`;
  } catch {
    return folder;
  }
}

/** Reads a repository again whenever its files change. */
export class RepositoryWatch {
  readonly #watchers = new Map<string, ReturnType<typeof watchTree>>();
  #changed = new Map<string, Set<string> | undefined>();
  #gathering: NodeJS.Timeout | undefined;
  #settling: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly repository: Repository,
    private readonly failed: (error: unknown) => void,
  ) {}

  #note(root: string, path: string | undefined): void {
    const paths = this.#changed.has(root) ? this.#changed.get(root) : new Set<string>();
    this.#changed.set(root, path === undefined ? undefined : paths?.add(path));
    this.#gathering ??= setTimeout(() => {
      const changed = this.#changed;
      this.#changed = new Map();
      this.workspace
        .read(this.repository, { changed, settle: false })
        .catch(this.failed)
        .finally(() => {
          this.#gathering = undefined;
          // Events that came during the reading start the next one.
          const [next] = this.#changed.keys();
          if (next !== undefined && !this.#isStopped) this.#note(next, '');
        });
    }, GATHER_MS);
  }

  #targets(): Target[] {
    const { checkouts, gitFolder, root: mainRoot } = this.repository;
    const targets = checkouts.flatMap(({ root, reading }): Target[] => {
      const touched = (path: string, isFolder: boolean) => this.#note(root, isFolder ? undefined : path);
      const own = { folder: root, wanted: LEDGER_FILES, touched };
      const name = reading?.folderName ?? '';
      const folder = realPath(join(root, name));
      if (folder === join(root, name)) return [own];
      return [
        own,
        { folder, wanted: LINKED_LEDGER_FILES, touched: (path, isFolder) => touched(`${name}/${path}`, isFolder) },
      ];
    });
    if (!gitFolder) return targets;
    const gitTouched = (path: string) => {
      // A commit changes no ledger file, but it ends the mark on a sign-off.
      if (path.endsWith('/index')) this.workspace.touch(this.repository);
      this.#note(mainRoot, '');
    };
    return [...targets, { folder: gitFolder, wanted: GIT_FILES, touched: gitTouched }];
  }

  /** Call it after each reading. It resolves when any new watchers are ready. */
  async update(): Promise<void> {
    if (this.#isStopped) return;
    if (!this.repository.checkouts.some((checkout) => checkout.isUnsettled)) {
      clearTimeout(this.#settling);
      this.#settling = undefined;
    } else {
      this.#settling ??= setTimeout(() => {
        this.#settling = undefined;
        this.workspace.read(this.repository, { settle: true }).catch(this.failed);
      }, SETTLE_MS);
    }

    const targets = new Map(
      this.#targets().map((target) => [identityOf(target.folder) + target.wanted.source, target]),
    );
    const outdated = [...this.#watchers].filter(([key]) => !targets.has(key));
    for (const [key] of outdated) this.#watchers.delete(key);
    // chokidar shares its handles by path, so the old watcher must be gone before the new one starts.
    await Promise.all(outdated.map(([, watcher]) => watcher.stop()));
    await this.#start(targets);
  }

  async #start(targets: Map<string, Target>): Promise<void> {
    let hasStarted = false;
    for (const [key, { folder, wanted, touched }] of targets) {
      if (this.#isStopped || this.#watchers.has(key)) continue;
      const watcher = watchTree(folder, wanted, { touched, failed: this.failed });
      this.#watchers.set(key, watcher);
      await watcher.ready;
      hasStarted = true;
    }
    // Files may have changed between the reading and now.
    if (hasStarted && !this.#isStopped) await this.workspace.read(this.repository, { settle: false });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#gathering);
    clearTimeout(this.#settling);
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.stop()));
  }
}
