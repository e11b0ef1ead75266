import { type Message, message } from '../text/message';
import { unlessRefused } from '../text/refusal';
import { findCycle } from './cycle';
import { findBadPredecessor, type Standing, standingOf, waitsOnPredecessors } from './dependencies';
import { parseFrontMatter } from './format/front-matter';
import type { TaskKeys } from './format/task';
import { taskPath } from './layout';
import type { Ledger } from './ledger';
import { placeOfTask } from './places';
import { faultAt, type Problem } from './problem';

/** The tasks left after peeling off, again and again, those that wait for no open task. */
function tasksInOrBehindCycles(tasks: ReadonlyMap<string, TaskKeys>): Set<string> {
  const waiting = new Map<string, Set<string>>();
  const dependents = new Map<string, string[]>();
  for (const { slug, dependsOn } of tasks.values()) {
    if (dependsOn.length === 0) continue;
    const open = new Set(dependsOn.filter((each) => tasks.has(each)));
    if (open.size > 0) waiting.set(slug, open);
    for (const each of open) {
      const others = dependents.get(each) ?? [];
      others.push(slug);
      dependents.set(each, others);
    }
  }
  const free = [...dependents.keys()].filter((slug) => !waiting.has(slug));
  for (const slug of free) {
    for (const dependent of dependents.get(slug) ?? []) {
      const open = waiting.get(dependent);
      open?.delete(slug);
      if (open?.size !== 0) continue;
      waiting.delete(dependent);
      free.push(dependent);
    }
  }
  return new Set(waiting.keys());
}

function dependsOnLine(ledger: Ledger, slug: string): number {
  const lines = unlessRefused(() => ledger.lines(taskPath(slug))) ?? [];
  return (parseFrontMatter(lines)?.entries.get('depends_on')?.line ?? 0) + 1;
}

export function dependencyProblems(
  ledger: Ledger,
  tasks: ReadonlyMap<string, TaskKeys>,
  standingHere: (slug: string) => Standing,
): Problem[] {
  const livesHere = (slug: string) => placeOfTask(ledger, slug) === ledger;
  const standing = (slug: string) => (livesHere(slug) ? standingHere(slug) : standingOf(ledger, slug));
  const suspects = tasksInOrBehindCycles(tasks);

  function breach({ slug, dependsOn, blockerCause }: TaskKeys): Message | undefined {
    if (blockerCause === 'dependency' && dependsOn.length === 0) return message('problem.no-predecessor');
    const bad = findBadPredecessor(slug, dependsOn, standing);
    if (bad) return message(`problem.${bad.why}-predecessor`, { predecessor: bad.predecessor });
    const cycle = suspects.has(slug) && findCycle(slug, (each) => tasks.get(each)?.dependsOn ?? []);
    if (!cycle) return undefined;
    for (const member of cycle) suspects.delete(member);
    return message('problem.cycle', { cycle });
  }

  return [...tasks.values()].flatMap((task) => {
    if (task.fault || (task.dependsOn.length === 0 && task.blockerCause !== 'dependency')) return [];
    const { slug, dependsOn } = task;
    if (!livesHere(slug)) return [];
    const broken = breach(task);
    const isDue = !broken && waitsOnPredecessors(task) && dependsOn.every((each) => standing(each) === 'completed');
    if (!broken && !isDue) return [];
    const line = dependsOnLine(ledger, slug);
    const fault = broken
      ? faultAt(line, 'dependency', message('problem.dependency', { breach: broken }))
      : faultAt(line, 'unreleased', message('problem.unreleased'));
    return { ...fault, file: taskPath(slug), slug };
  });
}
