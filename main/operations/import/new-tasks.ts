import { limits } from '../../fs/limits';
import type { TaskFile } from '../../ledger/changes/add';
import { freeSlug } from '../../ledger/derive-slug';
import type { Ledger } from '../../ledger/ledger';
import { refusal } from '../../text/refusal';
import type { Candidate } from './candidates';
import { linkTasks } from './dependencies';
import type { Tracked } from './tracked';

/** The tasks to write for some candidates: each with a free slug, and predecessors that make no cycle. */
export function newTasks(ledger: Ledger, candidates: Candidate[], tracked: Tracked) {
  if (ledger.slugs().length + candidates.length > limits.tasks) throw refusal('ledger.full', { limit: limits.tasks });
  // Where the disk ignores case, two slugs that differ only in it would be one file.
  const taken = new Set([...ledger.slugs(), ...ledger.slugs('archived')].map((slug) => slug.toLowerCase()));
  const named = candidates.map((candidate) => {
    const slug = freeSlug(candidate.title, (each) => taken.has(each));
    taken.add(slug);
    return { ...candidate, slug };
  });
  const { predecessors, lost } = linkTasks(named, tracked);

  const tasks = named.map(({ slug, title, state, content, key, boxes, mark }): TaskFile & { source: string } => {
    const dependsOn = predecessors.get(slug) ?? [];
    const waits = dependsOn.length > 0;
    const dependencyCause = waits ? 'dependency' : undefined;
    return {
      ...content,
      slug,
      title,
      status: state === 'todo' && waits ? 'blocked' : state,
      blocker_cause: state === 'blocked' ? 'manual' : dependencyCause,
      depends_on: waits ? dependsOn : undefined,
      source: key,
      sourceBoxes: boxes,
      sourceMark: mark,
    };
  });
  return { tasks, lostDependencies: lost };
}
