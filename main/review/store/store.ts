import { existsSync, mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest, fingerprint } from '../../fs/digest';
import { ignoring, MISSING } from '../../fs/errors';
import { MEGABYTE } from '../../fs/limits';
import { realPath } from '../../fs/paths';
import { readBytes } from '../../fs/read';
import type { Checkout } from '../../git/checkout';
import { unlessFailed } from '../../text/refusal';

/** A larger file is named, and not stored. */
export const MAX_STORED_BYTES = 2 * MEGABYTE;

const HASH = /^[0-9a-f]{16}$/;

/** The contents that something outside the store needs, such as a task's rounds. */
export interface Hold {
  hashes: string[];
  /** Without it, they are kept until they are released. */
  until?: number;
}

export const storesFolder = (home: string): string => join(home, 'review');

/** Writes a file for the user alone, making its folders if it must. */
export function writePrivate(path: string, content: string | Uint8Array, flag: 'w' | 'a' = 'w'): void {
  function write(): true {
    writeFileSync(path, content, { mode: 0o600, flag });
    return true;
  }
  if (ignoring(MISSING, write)) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  write();
}

/** The same, so that no reader finds half of it. It does not wait for the disk, which would hold up a tool step. */
export function replacePrivate(path: string, content: string | Uint8Array): void {
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  writePrivate(temporary, content);
  renameSync(temporary, path);
}

/** What Ledgerbar keeps, in its own home, to review the work in one repository and its worktrees. */
export class Store {
  constructor(readonly folder: string) {}

  static of(home: string, { commonFolder }: Pick<Checkout, 'commonFolder'>): Store {
    return new Store(join(storesFolder(home), fingerprint(realPath(commonFolder))));
  }

  get contentsFolder(): string {
    return join(this.folder, 'contents');
  }

  get holdsFolder(): string {
    return join(this.folder, 'holds');
  }

  /**
   * Returns the content's `digest`, or undefined if it is too large. The caller makes sure that it is not an ignored
   * file's. Content that nothing holds is soon pruned.
   */
  put(content: string | Uint8Array): string | undefined {
    if (Buffer.byteLength(content) > MAX_STORED_BYTES) return undefined;
    const hash = digest(content);
    const path = join(this.contentsFolder, hash);
    // Pruning spares what was put lately, since its hold may not be written yet.
    if (existsSync(path) && this.get(hash)) utimesSync(path, new Date(), new Date());
    else replacePrivate(path, content);
    return hash;
  }

  /** Undefined for content that was pruned, or damaged by a crash. */
  get(hash: string): Buffer | undefined {
    if (!HASH.test(hash)) return undefined;
    const bytes = unlessFailed(() => readBytes(join(this.contentsFolder, hash), MAX_STORED_BYTES));
    return bytes && digest(bytes) === hash ? bytes : undefined;
  }

  /** Keeps contents from being pruned. It replaces the hold of the same name, which may be any text. */
  hold(name: string, hold: Hold): void {
    replacePrivate(join(this.holdsFolder, fingerprint(name)), JSON.stringify(hold));
  }

  release(name: string): void {
    rmSync(join(this.holdsFolder, fingerprint(name)), { force: true });
  }
}
