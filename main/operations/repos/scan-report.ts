import type { Tool } from '../../sources/types';
import { count } from '../../text/format';

const MOST_NAMED = 20;

export interface ScanResult {
  folders: number;
  cancelled: boolean;
  /** The repositories that have tasks or memory, and those of them that are new to the list. */
  found: string[];
  added: string[];
  /** Left out, because the owner had removed them. */
  removed: string[];
  /** A repository counts once for each kind that it has. */
  kinds: { kind: 'ledger' | 'memory' | Tool; name: string; repositories: number }[];
  /** Git repositories that have no tasks and are not on the list. */
  withoutTasks: string[];
}

function offerLines(roots: string[]): string[] {
  if (roots.length === 0) return [];
  const others = roots.length - MOST_NAMED;
  return [
    `${count(roots.length, 'git repository has', 'git repositories have')} no tasks yet:`,
    ...roots.slice(0, MOST_NAMED).map((root) => `  ${root}`),
    ...(others > 0 ? [`  and ${others} more, which --json lists`] : []),
    'Add one with "ledgerbar repos add <path>", or give it a ledger with "ledgerbar init" in its folder.',
  ];
}

/** For the command line. It always leaves the reader with something to do next. */
export function describeScan({ folders, found, added, removed, kinds, withoutTasks }: ScanResult): string {
  const searched = count(folders, 'folder');
  const lines = [
    found.length > 0
      ? `Found ${count(found.length, 'repository', 'repositories')} with tasks in ${searched}; ${added.length} new.`
      : `Found no tasks in ${searched}.`,
    ...kinds.map(({ name, repositories }) => `  ${name}: ${repositories}`),
    ...removed.map((root) => `Left out ${root}, which you removed. "ledgerbar repos add" brings it back.`),
    ...offerLines(withoutTasks),
  ];
  if (found.length === 0 && withoutTasks.length === 0) {
    lines.push('Scan another folder, or run "ledgerbar init" in a project to give it a ledger.');
  }
  return lines.join('\n');
}
