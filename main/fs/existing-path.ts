import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ignoring, MISSING } from './errors';
import { refusal } from '../text/refusal';
import { realPath } from './paths';

/** The real path of one that was typed. A mistyped folder must not fall through to a ledger further up. */
export function existingPath(path: string, cwd: string): string {
  const absolute = resolve(cwd, path);
  if (!ignoring(MISSING, () => statSync(absolute))) throw refusal('input.no-such-path', { path: absolute });
  return realPath(absolute);
}
