import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { MEGABYTE } from '../fs/limits';
import { realPath } from '../fs/paths';
import { isLink, readText } from '../fs/read';
import { MISSING } from '../fs/errors';
import { errorCode, errorMessage } from '../text/refusal';
import { followTrustedLinks } from '../repos/trusted-links';
import { MemoryRefusal } from './refusal';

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

export function refusalToRead(error: unknown, path: string): MemoryRefusal {
  const code = errorCode(error);
  if (code === 'EACCES') return new MemoryRefusal('unreadable', `${path} cannot be read: permission denied.`);
  return new MemoryRefusal(code === 'too-large' ? 'too_large' : 'unreadable', errorMessage(error));
}

/** Where a file or folder really is, or will be once it is made. */
export function realFile({ path, within }: Place): string {
  try {
    if (within) return followTrustedLinks(within, path);
    const real = followAllLinks(path);
    const broken = [real, dirname(real)].find(isLink);
    if (broken) throw new Error(`${broken} is a symbolic link that leads nowhere.`);
    return real;
  } catch (error) {
    throw refusalToRead(error, path);
  }
}

/** Undefined when there is no such file. */
export function readMemory(file: Place): string | undefined {
  try {
    const text = readText(realFile(file), MEMORY_BYTES);
    if (text?.includes('\0')) throw new Error(`${file.path} holds NUL bytes, as UTF-16 does. Save it as UTF-8.`);
    return text;
  } catch (error) {
    throw refusalToRead(error, file.path);
  }
}

/** For what looks at many files, where one that cannot be read must be named and must hide no other. */
export function tryToRead(file: Place): { text?: string; problem?: string } {
  try {
    return { text: readMemory(file) };
  } catch (error) {
    return { problem: errorMessage(error) };
  }
}
