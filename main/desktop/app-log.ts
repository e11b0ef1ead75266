import { join } from 'node:path';
import { readBytes } from '../fs/read';
import { appendRotating } from '../fs/rotating-log';
import { shorten } from '../text/text';

const ROTATE_AT_BYTES = 256 * 1024;

/** Only the app's own errors go here. It never holds a key or a prompt, since neither passes through it as one. */
export class AppLog {
  readonly #file: string;

  constructor(home: string) {
    this.#file = join(home, 'ledgerbar.log');
  }

  write(error: unknown): void {
    const text = shorten(error instanceof Error ? (error.stack ?? error.message) : String(error), 4000);
    try {
      appendRotating(this.#file, `${new Date().toISOString()} ${text}`, ROTATE_AT_BYTES, 0o600);
    } catch {
      console.error(text);
    }
  }

  tail(): string {
    return readBytes(this.#file, Infinity, 8192)?.toString() ?? '';
  }
}
