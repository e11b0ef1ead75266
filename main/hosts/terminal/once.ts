import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { readBytes } from '../../fs/read';
import type { Refusal } from '../../text/refusal';

/** The time that a host is given to start and report its session, in which a second press would open a second copy. */
const OPENING_MS = 15_000;

/** Runs `open`, unless the file `record` says that it has just been run. After a failure it can be tried again at once. */
export async function openOnce<T>(record: string, now: number, tooSoon: Refusal, open: () => Promise<T>): Promise<T> {
  const openedAt = Number(readBytes(record, 100)?.toString());
  if (now - openedAt < OPENING_MS) throw tooSoon;
  mkdirSync(dirname(record), { recursive: true, mode: 0o700 });
  writeFileSync(record, String(now), { mode: 0o600 });
  try {
    return await open();
  } catch (error) {
    rmSync(record, { force: true });
    throw error;
  }
}
