import { type Watcher, watchTree } from '../workspace/watch/watch-tree';

/** Memory files are watched only while the panel shows them. */
export class MemoryWatch {
  revision = 0;
  #watchers: Watcher[] = [];
  #turn = Promise.resolve();

  constructor(
    private readonly changed: () => void,
    private readonly failed: (error: unknown) => void,
  ) {}

  follow(folders: string[]): Promise<void> {
    const touched = () => {
      this.revision++;
      this.changed();
    };
    this.#turn = this.#turn.then(async () => {
      await Promise.all(this.#watchers.map(({ stop }) => stop()));
      this.#watchers = folders.map((folder) => watchTree(folder, /^[^/]+\.md$/, { touched, failed: this.failed }));
    });
    return this.#turn;
  }

  stop(): Promise<void> {
    return this.follow([]);
  }
}
