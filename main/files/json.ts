import type * as z from 'zod/mini';
import { MEGABYTE } from './limits';
import type { LockOptions } from './lock';
import { readText } from './read';

/** One of Ledgerbar's own state files. Undefined if it is missing or is not what the schema describes. */
export function readJson<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(readText(path, 16 * MEGABYTE)?.trim() ?? ''));
  } catch {
    return undefined;
  }
}

/** Reads, changes and replaces a state file as its only writer. Its folder must exist. */
export async function updateJson<T>(
  path: string,
  schema: z.ZodMiniType<T>,
  change: (current: T | undefined) => T,
  options?: LockOptions,
): Promise<T> {
  const [{ withLock }, { replaceFile }] = await Promise.all([import('./lock'), import('./durable')]);
  return withLock(
    `${path}.lock`,
    (lock) => {
      const value = change(readJson(path, schema));
      replaceFile(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, beforeRename: lock.assertHeld });
      return value;
    },
    options,
  );
}
