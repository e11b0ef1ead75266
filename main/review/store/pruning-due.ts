import { statSync } from 'node:fs';
import { join } from 'node:path';
import { HOUR_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import { storesFolder } from './store';

export const prunedFile = (home: string): string => join(storesFolder(home), 'pruned');

/** It is asked at the end of every turn, so it is apart from the code that prunes. */
export function isPruningDue(home: string, now: number): boolean {
  const timeOf = (path: string) => unlessFailed(() => statSync(path, { throwIfNoEntry: false })?.mtimeMs);
  if (timeOf(storesFolder(home)) === undefined) return false;
  return Math.abs(now - (timeOf(prunedFile(home)) ?? 0)) > HOUR_MS;
}
