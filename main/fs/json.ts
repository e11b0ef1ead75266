import { writeFileSync } from 'node:fs';
import type * as z from 'zod/mini';
import type { LockOptions } from './lock';
import { decode } from './read';
import { unlessFailed } from '../text/refusal';
import { readUserBytes, writablePath } from './user-file';

function parseState<T>(bytes: Buffer | undefined, path: string, schema: z.ZodMiniType<T>): T | undefined {
  return bytes && unlessFailed(() => schema.parse(JSON.parse(decode(bytes, path).trim())));
}

/** One of Ledgerbar's own state files. Undefined if it is missing or is not what the schema describes. */
export function readJson<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  return unlessFailed(() => parseState(readUserBytes(path), path, schema));
}

/**
 * For a writer, which must not take a file that it cannot read for an empty one. One that cannot be opened is refused.
 * Call `keepDamaged` before replacing it: that copies a damaged file to `<name>.corrupt-<time>.json`.
 */
export function readJsonToReplace<T>(path: string, schema: z.ZodMiniType<T>) {
  const bytes = readUserBytes(path);
  const current = parseState(bytes, path, schema);
  function keepDamaged(): void {
    if (!bytes?.length || current !== undefined) return;
    writeFileSync(path.replace(/(\.json)?$/, `.corrupt-${Date.now()}.json`), bytes, { mode: 0o600 });
  }
  return { current, keepDamaged };
}

/** Reads, changes and replaces a state file as its only writer. Its folder must exist. */
export async function updateJson<T>(
  path: string,
  schema: z.ZodMiniType<T>,
  change: (current: T | undefined) => T,
  options?: LockOptions,
): Promise<T> {
  // Hooks read state files before and after every tool call, and seldom write one.
  const [{ withLock }, { replaceFile }] = await Promise.all([import('./lock'), import('./durable')]);
  return withLock(
    `${path}.lock`,
    (lock) => {
      const { current, keepDamaged } = readJsonToReplace(path, schema);
      const value = change(current);
      keepDamaged();
      const text = `${JSON.stringify(value, null, 2)}\n`;
      replaceFile(writablePath(path), text, { mode: 0o600, beforeRename: lock.assertHeld });
      return value;
    },
    options,
  );
}
