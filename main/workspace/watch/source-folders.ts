import { lstatSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { forEachPaced } from '../../fs/pace';
import { concernsSources, surveySources } from '../../sources/find';
import type { SourceFile } from '../../sources/types';
import { unlessFailed } from '../../text/refusal';
import { folderIdentity, watchFolder } from './watch-folder';
import type { Watcher } from './watch-tree';

/** A source, with what differs whenever its files do. */
export interface StampedSource {
  file: SourceFile;
  stamp: string;
}

export const isAtOrBelow = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

/** Watches the few folders of one repository in which other tools keep their tasks. It opens no task file. */
export class SourceFolders {
  readonly #watchers = new Map<string, { identity: string; watcher: Watcher }>();
  #isStopped = false;
  #backlogFolder: string | undefined;

  constructor(
    private readonly root: string,
    /** Is given the path from the root. */
    private readonly touched: (path: string) => void,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** The sources that are there now. Any later change to them is reported. */
  async survey(): Promise<StampedSource[]> {
    let found = this.#look();
    // Something may have appeared in a folder between its listing and its watcher.
    while (await this.#watchOnly(found.folders)) found = this.#look();
    const stamped: StampedSource[] = [];
    await forEachPaced(found.sources, (file) => stamped.push({ file, stamp: this.#stampOf(file, found.folders) }));
    return stamped;
  }

  #look() {
    const found = surveySources(this.root);
    this.#backlogFolder = found.backlogFolder;
    return found;
  }

  #stampOf({ path }: SourceFile, folders: string[]): string {
    // A source that is a folder has a file for each task.
    const inside = folders
      .filter((folder) => isAtOrBelow(folder, path))
      .flatMap(
        (folder) => unlessFailed(() => readdirSync(join(this.root, folder)))?.map((name) => `${folder}/${name}`) ?? [],
      );
    const stamps = [path, ...inside].map((each) => {
      const stats = unlessFailed(() => lstatSync(join(this.root, each)));
      return [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
    });
    return fingerprint(stamps.join());
  }

  /** Returns whether it started a watcher. */
  async #watchOnly(folders: string[]): Promise<boolean> {
    const wanted = new Set(folders);
    for (const folder of this.#watchers.keys()) if (!wanted.has(folder)) this.#unwatch(folder);
    let hasStarted = false;
    await forEachPaced(folders, (folder) => {
      const identity = folderIdentity(join(this.root, folder));
      if (this.#isStopped || identity === this.#watchers.get(folder)?.identity) return;
      this.#unwatch(folder);
      if (identity === undefined) return;
      this.#watchers.set(folder, { identity, watcher: this.#watch(folder) });
      hasStarted = true;
    });
    return hasStarted;
  }

  #watch(folder: string): Watcher {
    return watchFolder(join(this.root, folder), {
      touched: (name) => {
        const path = posix.join(folder, name);
        if (concernsSources(path, this.#backlogFolder)) this.touched(path);
      },
      lostTrack: () => {
        // A folder that is made again at once can look like the old one, whose watcher is dead.
        this.#unwatch(folder);
        this.touched(folder);
      },
      failed: this.failed,
    });
  }

  #unwatch(folder: string): void {
    this.#watchers.get(folder)?.watcher.stop().catch(this.failed);
    this.#watchers.delete(folder);
  }

  stop(): void {
    this.#isStopped = true;
    for (const folder of this.#watchers.keys()) this.#unwatch(folder);
  }
}
