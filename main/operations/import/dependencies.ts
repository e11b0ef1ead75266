// Turns the dependencies between a source's items into those between tasks.
import { findCycle } from '../../ledger/cycle';
import { sourceKey } from '../../ledger/format/source-key';
import type { Source, SourceItem } from '../../sources/types';
import { type Candidate, isOver, isPlan } from './candidates';
import type { LostDependency } from './contract';
import type { Tracked } from './tracked';

type Named = Candidate & { slug: string };

class Family {
  readonly byId: Map<string, SourceItem>;
  readonly #parts = new Map<string, string[]>();

  constructor(source: Source) {
    this.byId = new Map(source.items.map((item) => [item.id, item]));
    // A plan's nested boxes become criteria instead.
    if (isPlan(source)) return;
    for (const { id, parent } of source.items) {
      if (parent !== undefined) this.#parts.set(parent, [...(this.#parts.get(parent) ?? []), id]);
    }
  }

  /** An item is not finished before its parts are, and a part waits for whatever the whole does. */
  impliedBy(item: SourceItem): string[] {
    const line = new Set([item]);
    for (const { parent } of line) {
      const whole = parent === undefined ? undefined : this.byId.get(parent);
      if (whole) line.add(whole);
    }
    const inherited = [...line].slice(1).flatMap((whole) => whole.dependsOn);
    return [...inherited, ...(this.#parts.get(item.id) ?? [])];
  }
}

/** The predecessors of each new task, by slug. A dependency on finished work is no dependency, and is not reported. */
export function linkTasks(tasks: Named[], tracked: Tracked) {
  const lost: LostDependency[] = [];
  const newSlugs = new Map(tasks.map(({ key, slug }) => [key, slug]));
  const predecessors = new Map([...tracked.values()].flat().map(({ slug, dependsOn }) => [slug, dependsOn]));
  const families = new Map([...new Set(tasks.map(({ source }) => source))].map((each) => [each, new Family(each)]));

  function taskFor(source: Source, id: string): { slug?: string; why?: LostDependency['why'] } {
    const key = sourceKey({ path: source.path, id });
    const item = families.get(source)?.byId.get(id);
    const [earlier] = tracked.get(key) ?? [];
    if (item && isOver(item)) return {};
    if (earlier) return earlier.isOpen ? { slug: earlier.slug } : {};
    const slug = newSlugs.get(key);
    return slug ? { slug } : { why: item ? 'untracked' : 'unknown' };
  }

  /** Returns the dependencies that the task cannot have. */
  function link({ slug, source }: Named, ids: string[]): LostDependency[] {
    const found = [...new Set(ids)].map((id) => ({ id, ...taskFor(source, id) }));
    const refused = found.flatMap(({ id, why }) => (why ? { slug, on: id, why } : []));
    const wanted = found.flatMap((each) => each.slug ?? []);
    if (wanted.length === 0) return refused;
    const own = new Set([...(predecessors.get(slug) ?? []), ...wanted]);
    const nextInCycle = () =>
      findCycle(slug, (each) => (each === slug ? [...own] : (predecessors.get(each) ?? [])))?.[1];
    for (let on = nextInCycle(); on !== undefined; on = nextInCycle()) {
      own.delete(on);
      refused.push({ slug, on, why: 'cycle' });
    }
    predecessors.set(slug, [...own]);
    return refused;
  }

  for (const task of tasks) {
    const { dependsOn = [], brokenDependencies = [] } = task.item ?? {};
    lost.push(...link(task, [...dependsOn, ...brokenDependencies]));
  }
  // These come second, so that one which contradicts a stated dependency is the one that gives way.
  for (const task of tasks) link(task, (task.item && families.get(task.source)?.impliedBy(task.item)) ?? []);
  return { predecessors, lost };
}
