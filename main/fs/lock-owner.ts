import { readFileSync, readlinkSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { MEGABYTE } from './limits';
import { readBytes } from './read';
import { errorCode, unlessFailed } from '../text/refusal';

/** The record inside a lock folder. The WorkBuddy memory plugin writes the same, without `boot` and `pidNamespace`. */
export interface Owner {
  pid?: number;
  at?: number;
  host?: string;
  token?: string;
  boot?: string;
  pidNamespace?: string;
}

export const OWNER_FILE = 'owner';
export const HEARTBEAT_TIMEOUT_MS = 10_000;

const orEmpty = (read: () => string) => unlessFailed(read)?.trim() ?? '';

let place: Required<Pick<Owner, 'host' | 'boot' | 'pidNamespace'>> | undefined;

/** A pid means the same process only on the same host, boot and PID namespace. */
export function here(): NonNullable<typeof place> {
  place ??= {
    host: process.env.COMPUTERNAME ?? hostname(),
    boot: orEmpty(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8')),
    pidNamespace: orEmpty(() => readlinkSync('/proc/self/ns/pid')),
  };
  return place;
}

export function ownerRecord(token: string): string {
  return JSON.stringify({ pid: process.pid, at: Date.now(), token, ...here() } satisfies Owner);
}

export function parseOwner(text: string): Owner | undefined {
  try {
    const record: unknown = JSON.parse(text);
    return typeof record === 'object' && record !== null ? record : undefined;
  } catch {
    return undefined;
  }
}

export function isRunning(pid: unknown): boolean {
  if (typeof pid !== 'number' || pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Only Ledgerbar's writers name their boot, and only they send heartbeats. */
export const isOurs = (owner: Owner): boolean => owner.boot !== undefined;

export function isGone(owner: Owner, silentMs: number): boolean {
  if (!isOurs(owner)) return !isRunning(owner.pid);
  const { host, boot, pidNamespace } = here();
  const isLocal = owner.host === host && owner.boot === boot && owner.pidNamespace === pidNamespace;
  return (isLocal && !isRunning(owner.pid)) || silentMs > HEARTBEAT_TIMEOUT_MS;
}

/** For a reader, which takes no lock: whether a living writer holds it now. */
export function isLocked(folder: string): boolean {
  const file = join(folder, OWNER_FILE);
  const owner = parseOwner(orEmpty(() => readBytes(file, MEGABYTE)?.toString() ?? ''));
  return owner !== undefined && !isGone(owner, Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0));
}
