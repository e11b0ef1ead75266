import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { MEGABYTE } from '../fs/limits';
import { realPath } from '../fs/paths';
import { isLink, readText } from '../fs/read';
import { cannotRead, MISSING } from '../fs/errors';
import { errorCode, reasonOf, type Refusal, refusal } from '../text/refusal';
import { followTrustedLinks } from '../repos/trusted-links';
import { type Message, message } from '../text/message';

export const MEMORY_BYTES = 2 * MEGABYTE;

export interface Place {
  /** As the original plugin spells it, since its locks and backups are named from this. */
  path: string;
  /** The repository that it is in, where only links that the owner trusts are followed. */
  within?: string;
}

export interface MemoryFile extends Place {
  /** Its target, or for a daily note its date. */
  id: string;
}

/** False only where there is surely nothing: a broken link, or a path that may not be looked at, is something. */
export function mayExist(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return !MISSING.includes(errorCode(error) ?? '');
  }
}

/** Where a path leads through any links, or will once it is made. */
export function followAllLinks(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realPath(path);
  return join(followAllLinks(dirname(path)), basename(path));
}

export function refusalToRead(error: unknown, path: string): Refusal {
  const code = errorCode(error);
  const denied = message('files.will-not-open', { why: message('files.permission-denied') });
  const reason = reasonOf(code === 'EACCES' ? cannotRead(path, denied) : error);
  return refusal(code === 'too-large' ? 'memory.too-large' : 'memory.unreadable', { reason });
}

/** Where a file or folder really is, or will be once it is made. */
export function realFile({ path, within }: Place): string {
  try {
    if (within) return followTrustedLinks(within, path);
    const real = followAllLinks(path);
    const broken = [real, dirname(real)].find(isLink);
    if (broken) throw cannotRead(broken, message('files.is-dead-link'));
    return real;
  } catch (error) {
    throw refusalToRead(error, path);
  }
}

/** Undefined when there is no such file. */
export function readMemory(file: Place): string | undefined {
  try {
    const text = readText(realFile(file), MEMORY_BYTES);
    if (text?.includes('\0')) throw cannotRead(file.path, message('memory.holds-nul'));
    return text;
  } catch (error) {
    throw refusalToRead(error, file.path);
  }
}

/** For what looks at many files, where one that cannot be read must be named and must hide no other. */
export function tryToRead(file: Place): { text?: string; problem?: Message } {
  try {
    return { text: readMemory(file) };
  } catch (error) {
    return { problem: reasonOf(error) };
  }
}
