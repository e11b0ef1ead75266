import { REQUEST_NAMES } from '../git/landing-requests';
import type { RemovableRow } from '../operations/landing/contract';
import { plainAgo } from '../text/format';
import type { LandingRow } from '../workspace/queries/unlanded';
import type { Cell } from './terminal';

export function unlandedRow({ name, branch, slug, label, acceptedAt, asked }: LandingRow, now: number): Cell[] {
  const cells: Cell[] = [
    branch ? `${name} (${branch})` : name,
    ['bold', slug],
    ['dim', plainAgo(acceptedAt, now)],
    label,
  ];
  return asked ? [...cells, ['dim', `asked to ${REQUEST_NAMES[asked.request]}`]] : cells;
}

export function removableRow({ name, slug }: RemovableRow): Cell[] {
  return [name, ['bold', slug], `Its worktree is clean. To remove it: ledgerbar landing remove-worktree ${slug}`];
}
