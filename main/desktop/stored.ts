import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '../files/json';

/** One of the app's own JSON files, written through electron-store. */
export class Stored {
  readonly #file: string;
  #writes = Promise.resolve();

  constructor(
    private readonly home: string,
    private readonly name: string,
  ) {
    this.#file = join(home, `${name}.json`);
  }

  /** A file that does not parse is set aside, so that whatever was typed into it can still be recovered. */
  read(): Record<string, unknown> {
    const values = readJson(this.#file, z.looseObject({}));
    if (!values && existsSync(this.#file))
      renameSync(this.#file, join(this.home, `${this.name}.corrupt-${Date.now()}.json`));
    return values ?? {};
  }

  /** Sets some keys and keeps the rest. */
  write(values: Record<string, unknown>): Promise<void> {
    const done = this.#writes.then(async () => {
      // It is slow to load, so start-up does without it.
      const { default: Store } = await import('electron-store');
      this.read();
      const deserialize = (text: string) => JSON.parse(text.trim()) as Record<string, unknown>;
      const options = { cwd: this.home, name: this.name, accessPropertiesByDotNotation: false, configFileMode: 0o600 };
      new Store({ ...options, deserialize }).set(values);
    });
    this.#writes = done.catch(() => undefined);
    return done;
  }

  /** Resolves when every write asked for so far has ended. */
  settled(): Promise<void> {
    return this.#writes;
  }
}
