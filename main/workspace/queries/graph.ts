import { isSlug } from '../../ledger/slug';
import { homeOf, relatedIn } from '../model/merge';
import type { Repository } from '../model/repository';
import type { Related, TaskAddress } from '../model/types';

/** More than this can neither be laid out at once nor read. */
const MAX_LINKS = 400;

/** The tasks that have a predecessor or are one, and a link from each predecessor to its dependent. */
export function dependencyGraph(repository: Repository) {
  const { root: repo, rows, checkouts } = repository;
  const open = new Map(rows.map((row) => [row.slug, row]));
  const all = [...open.values()].flatMap((row) =>
    [...new Set(row.dependsOn)].flatMap((from) => (from !== row.slug && isSlug(from) ? { from, row } : [])),
  );
  const shown = all.slice(0, MAX_LINKS);
  const nodes = new Map<string, Related & TaskAddress>();
  for (const { from, row } of shown) {
    const checkout = checkouts.find(({ root }) => root === row.root) ?? checkouts[0];
    for (const slug of [from, row.slug]) {
      const task = open.get(slug);
      const related = task
        ? { slug, label: task.label, state: task.state, standing: 'open' as const }
        : relatedIn(repository, checkout, slug);
      nodes.set(slug, { ...related, repo, root: task?.root ?? homeOf(repository, checkout, slug).root });
    }
  }
  return {
    nodes: [...nodes.values()],
    links: shown.map(({ from, row }) => [from, row.slug]),
    omitted: all.length - shown.length,
  };
}
