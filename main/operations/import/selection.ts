// Which ledger an import goes to, and which sources a path means.
import { existsSync, statSync } from 'node:fs';
import { join, posix, relative, resolve, sep } from 'node:path';
import { existingPath } from '../../fs/existing-path';
import { isInside, realPath } from '../../fs/paths';
import { checkoutOf } from '../../git/checkout';
import { findLedger, ledgerToCreate } from '../../ledger/find';
import type { Ledger } from '../../ledger/ledger';
import { findSources } from '../../sources/find';
import { readSource } from '../../sources/read';
import type { Source, SourceFile } from '../../sources/types';
import { requireSettings } from '../../settings/settings';
import { refusal } from '../../text/refusal';
import type { Context } from '../define';

export interface Destination {
  ledger: Ledger;
  isNew: boolean;
  /** The ledger's root in the caller's checkout. A worktree has sources of its own, and shares the ledger. */
  sourceRoot: string;
}

export function destinationOf(root: string | undefined, context: Context): Destination {
  const found = findLedger(root, context);
  if (found) return { ledger: found, isNew: false, sourceRoot: found.askedFrom };
  const named = root || requireSettings(context.home, ['pinnedRoot']).pinnedRoot || context.env.TODO_ROOT;
  const here = realPath(context.cwd);
  const folder = named ? existingPath(named, context.cwd) : checkoutOf(here)?.top;
  return { ledger: ledgerToCreate(folder, context), isNew: true, sourceRoot: folder ?? here };
}

/** A path as sources give theirs. It is tried from `start`, and then from the root. */
export function pathFromRoot(root: string, typed: string, start = root): string {
  const base = [start, root].find((folder) => existsSync(resolve(folder, typed))) ?? start;
  const path = existingPath(typed, base);
  if (!isInside(root, path)) throw refusal('import.outside', { path, root });
  return relative(root, path).replaceAll(sep, '/');
}

/** Both are from the root, which is itself the empty path. */
export const isWithin = (folder: string, path: string): boolean => folder === '' || `${path}/`.startsWith(`${folder}/`);

function filesAt(root: string, path: string): SourceFile[] {
  const isFolder = statSync(join(root, path)).isDirectory();
  const names = path.split('/');
  // A package of a monorepo may have a tracker of its own, so each folder on the way is tried as a project.
  for (let depth = 0; depth < names.length + Number(isFolder); depth++) {
    const project = names.slice(0, depth).join('/');
    const files = findSources(join(root, project))
      .map((file) => ({ ...file, path: posix.join(project, file.path) }))
      .filter((file) => isWithin(path, file.path) || isWithin(file.path, path));
    if (files.length > 0) return files;
  }
  return !isFolder && /\.(md|markdown)$/i.test(path) ? [{ tool: 'checklist', path }] : [];
}

/** The sources in a folder, or the one that a file is, or is part of. Any other Markdown file is read as a checklist. */
export function sourcesAt(root: string, path: string): [Source, ...Source[]] {
  const [first, ...others] = filesAt(root, path).map((file) => readSource(root, file));
  if (!first) throw refusal('import.no-source', { path: join(root, path) });
  return [first, ...others];
}
