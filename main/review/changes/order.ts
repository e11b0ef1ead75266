import { resolve } from 'node:path';
import type { FileChange, Whose } from '../types';
import { pathFromTop, type ReviewedTask } from './task';

const GROUPS: Record<Whose, number> = { own: 0, shared: 0, unknown: 1, other: 2, earlier: 3 };

const WILDCARDS: Record<string, string | undefined> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Matches a path or a glob, and all below it. Case is ignored, since the disk may ignore it and only the order depends on it. */
function patternOf(glob: string): RegExp {
  const parts = glob.split(/(\*\*\/?|[*?]|\{[^{}]*,[^{}]*\})/).map((part) => {
    const choices = /^\{(.*,.*)\}$/.exec(part)?.[1]?.split(',');
    return WILDCARDS[part] ?? (choices ? `(?:${choices.map(escaped).join('|')})` : escaped(part));
  });
  return new RegExp(`^${parts.join('')}(?:/|$)`, 'i');
}

/** Within each kind of `whose`, the files that the task lists come first, in its order, and the rest by path. */
export function inOrder(files: FileChange[], { listedFiles, ledger, ledgersCheckout }: ReviewedTask): FileChange[] {
  const fromTop = (listed: string) => pathFromTop(ledgersCheckout, resolve(ledger.root, listed.replaceAll('\\', '/')));
  const patterns = listedFiles.map((listed) => patternOf(fromTop(listed)));
  const ranked = files.map((file) => {
    const index = patterns.findIndex((pattern) => pattern.test(file.path));
    return { file, group: GROUPS[file.whose], rank: index < 0 ? patterns.length : index };
  });
  ranked.sort((a, b) => a.group - b.group || a.rank - b.rank || (a.file.path < b.file.path ? -1 : 1));
  return ranked.map(({ file }) => file);
}
