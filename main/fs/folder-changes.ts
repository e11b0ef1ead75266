import { type FSWatcher, lstatSync, readFileSync, statfsSync, watch } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { unlessFailed } from '../text/refusal';

/** As `statfs` numbers them. A network disk, or a folder shared with a virtual machine, has writers that Linux never sees. */
const LOCAL_FILE_SYSTEMS = {
  ext: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  f2fs: 0xf2f52010,
  zfs: 0x2fc12fc1,
  tmpfs: 0x01021994,
  overlay: 0x794c7630,
};

const QUEUE_LIMIT_FILE = '/proc/sys/fs/inotify/max_queued_events';

interface Watch {
  watcher: FSWatcher;
  identity: string;
  names: Set<string>;
}

function identityOf(folder: string): string {
  const { dev, ino } = lstatSync(folder, { bigint: true });
  return `${dev}:${ino}`;
}

/**
 * Tells which files of a folder have changed, where that can be known without looking at each: on a local disk, Linux
 * queues the event before the writer's call returns. It does not report a write through a hard link in another folder.
 * Watchers in one thread share a queue, so there must be no others beside these.
 */
export class FolderChanges {
  readonly #watches = new Map<string, Watch>();
  #queueLimit = 0;
  /** Since the queue was last known to be empty. */
  #events = 0;

  /** The names that have changed since the last call. Undefined when any may have, as for a folder that is not followed. */
  async take(folder: string): Promise<Set<string> | undefined> {
    if (!this.#watches.has(folder)) return undefined;
    // The event loop empties the queue once in each turn, and the present turn may have done so already.
    await nextTurn();
    await nextTurn();
    this.#events = 0;
    const followed = this.#watches.get(folder);
    if (!followed || followed.identity !== unlessFailed(() => identityOf(folder))) {
      this.#stop(folder);
      return undefined;
    }
    const { names } = followed;
    followed.names = new Set();
    return names;
  }

  /** Call it before reading the folder. Returns whether its changes can be known. It keeps no process alive. */
  follow(folder: string): boolean {
    this.#stop(folder);
    if (process.platform !== 'linux') return false;
    unlessFailed(() => {
      if (!Object.values(LOCAL_FILE_SYSTEMS).includes(statfsSync(folder).type)) return;
      this.#queueLimit = Number(readFileSync(QUEUE_LIMIT_FILE, 'utf8'));
      const identity = identityOf(folder);
      const watcher = watch(folder, { persistent: false }, (_kind, name) => this.#hear(folder, name));
      watcher.on('error', () => this.close());
      this.#watches.set(folder, { watcher, identity, names: new Set() });
    });
    return this.#watches.has(folder);
  }

  #hear(folder: string, name: string | null): void {
    this.#events++;
    // Node does not pass on that the queue overflowed, but it must have been full first.
    const mayHaveLostEvents = this.#events >= this.#queueLimit / 2;
    // An event for the folder itself, such as its removal, comes under the folder's own name.
    if (mayHaveLostEvents || name === null || name === basename(folder)) this.close();
    else this.#watches.get(folder)?.names.add(name);
  }

  #stop(folder: string): void {
    this.#watches.get(folder)?.watcher.close();
    this.#watches.delete(folder);
  }

  close(): void {
    for (const folder of this.#watches.keys()) this.#stop(folder);
    this.#events = 0;
  }
}
