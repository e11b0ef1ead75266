import { watchTree } from '../workspace/watch/watch-tree';

/** Memory files are watched only while the panel shows them. */
export class MemoryWatch {
  revision = 0;
  #watchers: ReturnType<typeof watchTree>[] = [];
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
    return (this.#turn = this.#turn.then(async () => {
      await Promise.all(this.#watchers.map(({ stop }) => stop()));
      this.#watchers = folders.map((folder) => watchTree(folder, /^[^/]+\.md$/, { touched, failed: this.failed }));
    }));
  }

  stop(): Promise<void> {
    return this.follow([]);
  }
}
