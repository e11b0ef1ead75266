import { join } from 'node:path';
import { cannotRead, causeOf } from '../fs/errors';
import { isInside } from '../fs/paths';
import { isLink, linkRefusal, notUtf8, readText } from '../fs/read';
import { type Message, message } from '../text/message';
import type { Source } from './types';

export type Fault = Source['faults'][number];

/** What a reader makes of a source. Without a title, the source is named after its place. */
export type Reading = Pick<Source, 'items' | 'faults'> & { title?: string };

/** `cause` is worded to follow the file's name. */
export function faultAt(path: string, cause: Message, line?: number): Fault {
  const place = line === undefined ? path : `${path}:${line}`;
  return { path, line, reason: message('files.cannot-read', { path: place, cause }) };
}

export const faultFrom = (path: string, error: unknown): Fault => faultAt(path, causeOf(error));

/** The absolute path. Refused if there is a link on the way, since that could lead out of the repository. */
export function reach(root: string, path: string): string {
  if (!isInside(root, join(root, path))) throw cannotRead(path, message('sources.is-outside'));
  let reached = root;
  for (const name of path.split('/')) {
    reached = join(reached, name);
    if (isLink(reached)) throw linkRefusal(path);
  }
  return reached;
}

/** Without a byte order mark. A file that has gone since it was found is empty. */
export function readSourceText(file: string, maxBytes: number): string {
  const text = readText(file, maxBytes) ?? '';
  // UTF-16 with no byte order mark passes for UTF-8, with a zero beside each letter.
  if (text.slice(0, 2).includes('\0')) throw notUtf8(file);
  return text.replace(/^\uFEFF/, '');
}
