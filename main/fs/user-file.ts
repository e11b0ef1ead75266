import { accessSync, constants } from 'node:fs';
import { MEGABYTE } from './limits';
import { realPath } from './paths';
import { decode, readBytes } from './read';
import { cannotRead, explainWriteFailure, ignoring, MISSING } from './errors';
import { isRefusal } from '../text/refusal';
import { message } from '../text/message';

// Files in the user's own folders, which people keep in a dotfiles repository behind a link. Never for a repository's.

export function readUserBytes(path: string): Buffer | undefined {
  try {
    return readBytes(realPath(path), 16 * MEGABYTE);
  } catch (error) {
    if (!isRefusal(error) || error.code !== 'unsafe-path') throw error;
    throw cannotRead(path, message('files.is-dead-link'));
  }
}

/** Undefined when there is no such file. */
export function readUserFile(path: string): string | undefined {
  const bytes = readUserBytes(path);
  return bytes && decode(bytes, path);
}

/** The path to replace, so that a link stays one. Replacing would get past a read-only mark, so that is refused here. */
export function writablePath(path: string): string {
  try {
    ignoring(MISSING, () => accessSync(path, constants.W_OK));
  } catch (error) {
    throw explainWriteFailure(error, path);
  }
  return realPath(path);
}
