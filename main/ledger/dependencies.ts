import { refusal } from '../text/refusal';
import { findCycle } from './cycle';
import type { Task } from './format/task';
import { taskPath } from './layout';
import type { Ledger } from './ledger';
import { placeOfTask } from './places';
import { assertSlug, isSlug } from './slug';
import type { State } from './states';

export type Standing = 'open' | 'completed' | 'dropped' | 'missing';

export function standingFrom(isOpen: boolean, archive: { completed: boolean } | undefined): Standing {
  if (isOpen) return 'open';
  if (!archive) return 'missing';
  return archive.completed ? 'completed' : 'dropped';
}

export function standingOf(ledger: Ledger, slug: string): Standing {
  if (!isSlug(slug)) return 'missing';
  const place = placeOfTask(ledger, slug);
  const isOpen = place.has(taskPath(slug));
  return standingFrom(isOpen, isOpen ? undefined : place.archive(slug));
}

export function openPredecessors(ledger: Ledger, dependsOn: string[]): string[] {
  return dependsOn.filter((slug) => standingOf(ledger, slug) === 'open');
}

export function allCompleted(ledger: Ledger, dependsOn: string[]): boolean {
  return dependsOn.every((slug) => standingOf(ledger, slug) === 'completed');
}

export function waitsOnPredecessors(task: Pick<Task, 'state' | 'blockerCause'>): boolean {
  return task.state === 'blocked' && task.blockerCause === 'dependency';
}

/** The first predecessor that a task cannot have, and why not. */
export function findBadPredecessor(slug: string, dependsOn: string[], standing: (slug: string) => Standing) {
  const seen = new Set<string>();
  for (const predecessor of dependsOn) {
    if (predecessor === slug) return { predecessor, why: 'own' } as const;
    if (seen.has(predecessor)) return { predecessor, why: 'repeated' } as const;
    const why = standing(predecessor);
    if (why === 'missing' || why === 'dropped') return { predecessor, why };
    seen.add(predecessor);
  }
  return undefined;
}

export function assertPredecessors(ledger: Ledger, slug: string, dependsOn: string[]): void {
  dependsOn.forEach(assertSlug);
  const bad = findBadPredecessor(slug, dependsOn, (each) => standingOf(ledger, each));
  if (bad) throw refusal(`dependency.${bad.why}`, { predecessor: bad.predecessor });
  const cycle = findCycle(slug, (each) =>
    each === slug ? dependsOn : (placeOfTask(ledger, each).task(each)?.dependsOn.filter(isSlug) ?? []),
  );
  if (cycle) throw refusal('dependency.cycle', { cycle });
}

/** The active tasks that live in this ledger and list `slug`: all of them, or those in one state. */
export function dependentsOf(ledger: Ledger, slug: string, state?: State): Task[] {
  return [...ledger.heads().values()]
    .filter((head) => head.slug !== slug && (!state || head.state === state) && ledger.mayDependOn(head.slug, slug))
    .filter((head) => placeOfTask(ledger, head.slug) === ledger)
    .flatMap((head) => ledger.task(head.slug) ?? [])
    .filter((task) => task.dependsOn.includes(slug));
}
