import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJson, readJsonToReplace } from '../fs/json';

const anyObject = z.looseObject({});

/** One of the app's own state files, written through electron-store. */
export class Stored {
  readonly #file: string;
  #writes = Promise.resolve();

  constructor(
    private readonly home: string,
    private readonly name: string,
  ) {
    this.#file = join(home, `${name}.json`);
  }

  read(): Record<string, unknown> {
    return readJson(this.#file, anyObject) ?? {};
  }

  /** Sets some keys and keeps the rest. */
  write(values: Record<string, unknown>): Promise<void> {
    const done = this.#writes.then(async () => {
      // It is slow to load, so start-up does without it.
      const { default: Store } = await import('electron-store');
      const { current, keepDamaged } = readJsonToReplace(this.#file, anyObject);
      keepDamaged();
      const deserialize = () => ({ ...current });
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
