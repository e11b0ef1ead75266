// Edits to files marked `assume-unchanged` or `skip-worktree`, which `git status` does not look at.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { MEGABYTE } from '../../fs/limits';
import { fieldsOf, type Git, outputOf } from '../../git/runner';
import { MODES, type Version } from './version';

const LARGE = { maxBytes: 256 * MEGABYTE };

/** In `ls-files -v`, `h` is `assume-unchanged`, `S` is `skip-worktree` and `s` is both. */
const MARKED = /(?:^|\0)([hsS]) ([^\0]+)/g;

/** These would mark the entries of a new index again, or have git write a part of it into the repository. */
const PLAIN_INDEX = { 'core.ignoreStat': 'false', 'core.splitIndex': 'false', 'core.sparseCheckout': 'false' };

/** A `skip-worktree` file that is not on the disk was left out by a sparse checkout, and not deleted. */
async function markedPaths(git: Git, top: string): Promise<Set<string>> {
  const listing = await outputOf(git, ['ls-files', '-v', '-z'], LARGE);
  const folders = new Map<string, boolean>();
  function isOnDisk(path: string): boolean {
    const folder = dirname(path);
    if (!folders.has(folder)) folders.set(folder, existsSync(join(top, folder)));
    return folders.get(folder) === true && existsSync(join(top, path));
  }
  const marked = [...listing.matchAll(MARKED)];
  return new Set(marked.flatMap(([, tag, path = '']) => (tag === 'h' || isOnDisk(path) ? path : [])));
}

/** Git compares them by way of an index of their own, in which they have no mark. */
async function modifiedAmong(git: Git, entries: string[]): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'ledgerbar-index-'));
  try {
    const options = { ...LARGE, indexFile: join(folder, 'index'), settings: PLAIN_INDEX };
    const input = entries.map((entry) => `${entry}\0`).join('');
    await outputOf(git, ['update-index', '-z', '--index-info'], { ...options, input });
    return await fieldsOf(git, ['ls-files', '--modified', '--stage', '-z'], options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function parseEntry(entry: string): { path: string; staged: Version } {
  const [mode = '', id = ''] = entry.split(' ', 2);
  return { path: entry.slice(entry.indexOf('\t') + 1), staged: { id, mode } };
}

/** The marked files that are not on the disk as they are in the index. */
export async function unwatchedEdits(git: Git, top: string) {
  const marked = await markedPaths(git, top);
  if (marked.size === 0) return [];
  const entries = (await fieldsOf(git, ['ls-files', '--stage', '-z'], LARGE)).filter((entry) => {
    const { path, staged } = parseEntry(entry);
    return marked.has(path) && staged.mode !== MODES.submodule;
  });
  return (await modifiedAmong(git, entries)).map(parseEntry);
}
