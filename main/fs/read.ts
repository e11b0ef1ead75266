import { isUtf8 } from 'node:buffer';
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { retryWhileBusy } from './busy';
import { MEGABYTE } from './limits';
import { cannotRead, ignoring, MISSING } from './errors';
import { errorCode, Refusal } from '../text/refusal';
import { message } from '../text/message';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

// Opening a named pipe would otherwise wait for ever.
const READ_PLAIN_FILE = constants.O_RDONLY | constants.O_NONBLOCK;

export function linkRefusal(path: string): Refusal {
  return cannotRead(path, message('files.is-link'));
}

export const isLink = (path: string): boolean =>
  ignoring(MISSING, () => lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() ?? false;

/** Refuses a link, which could lead anywhere. */
export function openWithoutFollowing(path: string, flags: number): number {
  // Windows has no O_NOFOLLOW, and would open what the link leads to.
  if (process.platform === 'win32' && isLink(path)) throw linkRefusal(path);
  try {
    // Only this code, or each file that may not be read would cost a second.
    return retryWhileBusy(() => openSync(path, flags | constants.O_NOFOLLOW), ['EBUSY']);
  } catch (error) {
    throw errorCode(error) === 'ELOOP' ? linkRefusal(path) : error;
  }
}

function openPlain(path: string): number | undefined {
  try {
    return openWithoutFollowing(path, READ_PLAIN_FILE);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const code = errorCode(error) ?? 'unknown error';
    if (MISSING.includes(code)) return undefined;
    const why = code === 'EACCES' ? message('files.permission-denied') : code;
    throw Object.assign(cannotRead(path, message('files.will-not-open', { why })), { cause: error });
  }
}

/** A file's bytes, or only its last `tailBytes`; undefined when there is no such file. */
export function readBytes(path: string, maxBytes: number, tailBytes = Infinity): Buffer | undefined {
  const descriptor = openPlain(path);
  if (descriptor === undefined) return undefined;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw cannotRead(path, message('files.is-not-regular'));
    assertWithinLimit(path, stats.size, maxBytes);
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, tailBytes));
    const start = stats.size - bytes.length;
    let filled = 0;
    while (filled < bytes.length) {
      const count = readSync(descriptor, bytes, filled, bytes.length - filled, start + filled);
      if (count === 0) return bytes.subarray(0, filled);
      filled += count;
    }
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

export function assertWithinLimit(path: string, size: number, maxBytes: number): void {
  if (size > maxBytes) throw cannotRead(path, message('files.is-too-large', { megabytes: maxBytes / MEGABYTE }));
}

export const notUtf8 = (path: string): Refusal => cannotRead(path, message('files.is-not-utf8'));

/** Keeps a byte order mark, so that the text encodes back to the same bytes. */
export function decode(bytes: Uint8Array, path: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw notUtf8(path);
  }
}

export function readText(path: string, maxBytes: number): string | undefined {
  const bytes = readBytes(path, maxBytes);
  return bytes && decode(bytes, path);
}

const smallFile = Buffer.allocUnsafe(16 * 1024);

/**
 * For reading thousands of files in a row: it neither asks for a size nor allocates, so the bytes last only until the
 * next call. Undefined for anything but a small file of UTF-8, which `readText` then reads or explains.
 */
export function peekSmallFile(path: string): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openWithoutFollowing(path, READ_PLAIN_FILE);
    const size = readSync(descriptor, smallFile, 0, smallFile.length, 0);
    const bytes = smallFile.subarray(0, size);
    return size < smallFile.length && isUtf8(bytes) ? bytes : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** None for a folder that is missing or may not be read. */
export const namesIn = (folder: string): string[] => ignoring([...MISSING, 'EACCES'], () => readdirSync(folder)) ?? [];
