import { readJson } from '../fs/json';
import { anyObject, stateFile } from './state-file';
import type { AppWorker } from './worker/app-worker';

/** One of the app's own state files. The worker writes it, through electron-store. */
export class JsonStore {
  #writes = Promise.resolve();

  constructor(
    private readonly home: string,
    private readonly name: string,
    private readonly worker: AppWorker,
  ) {}

  read(): Record<string, unknown> {
    return readJson(stateFile(this.home, this.name), anyObject) ?? {};
  }

  /** Sets some keys and keeps the rest. */
  write(values: Record<string, unknown>): Promise<void> {
    const done = this.#writes.then(() => this.worker.run('saveState', { name: this.name, values }));
    this.#writes = done.catch(() => undefined);
    return done;
  }

  /** Resolves when every write asked for so far has ended. */
  settled(): Promise<void> {
    return this.#writes;
  }
}
