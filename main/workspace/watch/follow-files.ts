import { existsSync } from 'node:fs';
import type { Changed } from '../model/changed';
import { watchFolder } from './watch-folder';
import { type Watcher, watchTree } from './watch-tree';

/** Long enough to gather the files of one write. */
const GATHER_MS = 30;

interface FollowedFolder {
  folder: string;
  /** The names of the files to read. */
  wanted: RegExp;
  read: (changed: Changed) => unknown;
  failed: (error: unknown) => void;
}

/** Reads a folder's files once it is being watched, and then those that change, a batch at a time. */
export class FileFollower implements Watcher {
  readonly ready: Promise<void>;
  #watcher: Watcher;
  #changed: Set<string> | 'everything' = new Set();
  #timer: NodeJS.Timeout | undefined;
  #pauseMs = 0;
  #readAt = -Infinity;
  #isStopped = false;

  constructor(private readonly options: FollowedFolder) {
    this.#watcher = this.#watch();
    this.ready = this.#readEverything();
  }

  /** Sets the least time between two batches. What a longer pause was holding back is read at once. */
  setPause(pauseMs: number): void {
    const isShorter = pauseMs < this.#pauseMs;
    this.#pauseMs = pauseMs;
    if (isShorter && this.#timer) this.#readNow();
  }

  #watch(): Watcher {
    const { folder, wanted, failed } = this.options;
    const lostTrack = () => {
      this.#changed = 'everything';
      this.#readSoon();
    };
    // chokidar waits for a folder that is not there, however many of those above it are missing too.
    if (!existsSync(folder)) return watchTree(folder, /^$/, { touched: lostTrack, failed });
    const touched = (name: string) => {
      if (!wanted.test(name)) return;
      if (this.#changed !== 'everything') this.#changed.add(name);
      this.#readSoon();
    };
    return watchFolder(folder, { touched, lostTrack, failed });
  }

  #readSoon(): void {
    if (this.#timer || this.#isStopped) return;
    const pauseLeft = this.#readAt + this.#pauseMs - performance.now();
    this.#timer = setTimeout(() => this.#readNow(), Math.max(GATHER_MS, pauseLeft));
  }

  #readNow(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#readAt = performance.now();
    this.#readBatch().catch(this.options.failed);
  }

  async #readBatch(): Promise<void> {
    const batch = this.#changed;
    this.#changed = new Set();
    await (batch === 'everything' ? this.#watchAnew() : this.options.read(batch));
  }

  /** The folder has come, gone or been replaced. */
  async #watchAnew(): Promise<void> {
    // chokidar shares its handles by path, so the old watcher must be gone before the new one starts.
    await this.#watcher.stop();
    if (this.#isStopped) return;
    this.#watcher = this.#watch();
    await this.#readEverything();
  }

  async #readEverything(): Promise<void> {
    const wasThere = existsSync(this.options.folder);
    await this.#watcher.ready;
    if (this.#isStopped) return;
    // A folder that came while chokidar was starting gets no event.
    if (!wasThere && existsSync(this.options.folder)) await this.#watchAnew();
    else await this.options.read('everything');
  }

  stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#watcher.stop();
  }
}
