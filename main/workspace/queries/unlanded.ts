import { isAwaited, type Landing, readLandings } from '../../review/landing/records';
import type { Workspace } from '../model/workspace';

export type LandingRow = Pick<Landing, 'repo' | 'root' | 'slug' | 'label' | 'branch' | 'acceptedAt' | 'asked'> & {
  name: string;
  landedAt?: number;
};

export function landingRow(landing: Landing, name: string): LandingRow {
  const { repo, root, slug, label, branch, acceptedAt, asked, landedAt } = landing;
  return { repo, root, slug, name, label, branch, acceptedAt, asked, landedAt };
}

/** The accepted work of the listed repositories, as last checked. A task that is open again, by any means, is left out. */
export function acceptedWork(workspace: Workspace): { landing: Landing; row: LandingRow }[] {
  const { home, now } = workspace.options;
  return readLandings(home, now()).flatMap((landing) => {
    const repository = workspace.find(landing.repo)?.repository;
    if (!repository || repository.rows.some(({ slug }) => slug === landing.slug)) return [];
    return { landing, row: landingRow(landing, repository.name) };
  });
}

/** Oldest first. */
export const unlandedOf = (workspace: Workspace): LandingRow[] =>
  acceptedWork(workspace).flatMap(({ landing, row }) => (isAwaited(landing) ? row : []));
