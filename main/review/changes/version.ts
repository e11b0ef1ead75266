import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readlinkSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { MEGABYTE } from '../../fs/limits';
import { realPath } from '../../fs/paths';
import { readBytes } from '../../fs/read';
import { unlessFailed } from '../../text/refusal';
import { MAX_STORED_BYTES } from '../store/store';

export const MODES = { file: '100644', program: '100755', link: '120000', submodule: '160000' };

const MAX_HASHED_BYTES = 32 * MEGABYTE;

/** One side of a changed file. */
export interface Version {
  /** Git's name for the content, or a submodule's commit. A file that was not read is named by its size and time. */
  id: string;
  mode: string;
  bytes?: number;
  content?: Buffer;
  /** Why there is no content. */
  lack?: 'too-large' | 'unreadable' | 'not-fetched';
}

/** A side that is undefined does not exist. */
export interface Pair {
  path: string;
  renamedFrom?: string;
  before?: Version;
  after?: Version;
}

export const isSame = (a: Version | undefined, b: Version | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

/** Git writes a side that does not exist as zeros. */
export function versionInGit(mode = '', id = ''): Version | undefined {
  return /^0*$/.test(mode) ? undefined : { id, mode };
}

export type HashName = 'sha1' | 'sha256';

export const hashNameOf = (id: string | undefined): HashName => (id?.length === 64 ? 'sha256' : 'sha1');

export function versionOf(content: Buffer, mode: string, hash: HashName): Version {
  const id = createHash(hash).update(`blob ${content.length}\0`).update(content).digest('hex');
  const bytes = content.length;
  return bytes > MAX_STORED_BYTES ? { id, mode, bytes, lack: 'too-large' } : { id, mode, bytes, content };
}

/** How much may still be read for one review. A file past that is named, like one that is too large. */
export class Allowance {
  #files = 6000;
  #bytes = 128 * MEGABYTE;

  take(bytes: number): boolean {
    if (this.#files === 0 || bytes > this.#bytes) return false;
    this.#files--;
    this.#bytes -= bytes;
    return true;
  }
}

/** Undefined also where a folder on the way has become a link, which could lead out of the checkout. */
function statsInside(top: string, path: string): Stats | undefined {
  const folder = dirname(join(top, path));
  const isDirect = realPath(folder).toLowerCase() === folder.toLowerCase();
  return isDirect ? unlessFailed(() => lstatSync(join(top, path))) : undefined;
}

/** A file as it is in a checkout, whose `top` is a real path. `mode` is git's word for it, if git tracks it. */
export function versionOnDisk(
  { top, hash, allowance }: { top: string; hash: HashName; allowance: Allowance },
  path: string,
  mode?: string,
): Version | undefined {
  const stats = statsInside(top, path);
  if (!stats || stats.isDirectory()) return undefined;
  const file = join(top, path);
  if (stats.isSymbolicLink()) return versionOf(readlinkSync(file, 'buffer'), MODES.link, hash);
  const unread = {
    id: `${stats.size}@${stats.mtimeMs}`,
    mode: mode ?? (stats.mode & 0o100 ? MODES.program : MODES.file),
    bytes: stats.size,
  };
  if (stats.size > MAX_HASHED_BYTES || !allowance.take(stats.size)) return { ...unread, lack: 'too-large' };
  const content = unlessFailed(() => readBytes(file, MAX_HASHED_BYTES));
  return content ? versionOf(content, unread.mode, hash) : { ...unread, lack: 'unreadable' };
}

/** What a Git LFS pointer says of the file that it stands for. */
export function lfsPointerIn(version: Version | undefined): { sha256: string; bytes: number } | undefined {
  const start = version?.content?.toString('latin1', 0, 1024) ?? '';
  const match = /^version https:\/\/git-lfs\S+\n(?:ext-.*\n)*oid sha256:(\w{64})\nsize (\d+)\n/.exec(start);
  return match ? { sha256: match[1] ?? '', bytes: Number(match[2]) } : undefined;
}

/** Git runs no filter for us, so it takes an LFS file that was only touched for one that changed. */
export async function isUnchangedLfsFile(top: string, { path, before, after }: Pair): Promise<boolean> {
  const pointer = lfsPointerIn(before);
  if (!pointer || pointer.bytes !== after?.bytes || before?.mode !== after.mode || after.lack === 'unreadable') {
    return false;
  }
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(join(top, path))) hash.update(chunk as Buffer);
  } catch {
    return false;
  }
  return hash.digest('hex') === pointer.sha256;
}
