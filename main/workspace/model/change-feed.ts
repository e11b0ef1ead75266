import type { Repository } from './repository';
import { rowsOfSlug } from './row-list';
import type { RepoChange } from './types';

/** Whoever holds a repository's rows fetches more than this itself, and nobody else is sent them. */
const MOST_SLUGS = 2000;

/** Gathers a workspace's changes until they are wanted, so that any number of them become one for each repository. */
export class ChangeFeed {
  readonly #pending = new Map<Repository, { from: number; slugs: Set<string> }>();

  add(repository: Repository, slugs: string[]): void {
    const pending = this.#pending.get(repository) ?? { from: repository.revision - 1, slugs: new Set<string>() };
    for (const slug of slugs) pending.slugs.add(slug);
    this.#pending.set(repository, pending);
  }

  take(): RepoChange[] {
    const changes = [...this.#pending].map(([repository, { from, slugs }]): RepoChange => {
      const rowsOf = (slug: string) => ({ slug, rows: rowsOfSlug(repository.rows, slug) });
      // A repository that is removed and added again counts its revisions from the start.
      const patch = from === 0 || slugs.size > MOST_SLUGS ? 'refetch' : [...slugs].map(rowsOf);
      return { from, overview: repository.overview(), patch };
    });
    this.#pending.clear();
    return changes;
  }
}
