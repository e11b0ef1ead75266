import { resolve } from 'node:path';
import picomatch from 'picomatch';
import type { FileChange, Whose } from '../types';
import { pathFromTop, type ReviewedTask } from './task';

const GROUPS: Record<Whose, number> = { own: 0, shared: 0, unknown: 1, other: 2, earlier: 3 };

/** Matching takes exponential time in the number of wildcards, and a task's text is not trusted. */
const MAX_WILDCARDS = 4;

/** Matches a path or a glob, and all below it. Case is ignored, since the disk may ignore it and only the order depends on it. */
function matcherOf(listed: string): (path: string) => boolean {
  // A real name, such as `app/[id]/page.tsx`, can look like a glob.
  const isNamed = (path: string) => `${path}/`.toLowerCase().startsWith(`${listed}/`.toLowerCase());
  const wildcards = listed.match(/\*+/g)?.length ?? 0;
  if (listed === '' || wildcards > MAX_WILDCARDS) return isNamed;
  const isMatched = picomatch([listed, `${listed}/**`], { nocase: true, dot: true, noextglob: true, nonegate: true });
  return (path) => isNamed(path) || isMatched(path);
}

/** Within each kind of `whose`, the files that the task lists come first, in its order, and the rest by path. */
export function inOrder(files: FileChange[], { listedFiles, ledger, ledgersCheckout }: ReviewedTask): FileChange[] {
  const fromTop = (listed: string) => pathFromTop(ledgersCheckout, resolve(ledger.root, listed.replaceAll('\\', '/')));
  const matchers = listedFiles.map((listed) => matcherOf(fromTop(listed)));
  const ranked = files.map((file) => {
    const index = matchers.findIndex((matches) => matches(file.path));
    return { file, group: GROUPS[file.whose], rank: index < 0 ? matchers.length : index };
  });
  ranked.sort((a, b) => a.group - b.group || a.rank - b.rank || (a.file.path < b.file.path ? -1 : 1));
  return ranked.map(({ file }) => file);
}
