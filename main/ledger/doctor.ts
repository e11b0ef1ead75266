import { INTENT_FILE } from '../files/intent';
import { splitLines } from '../files/lines';
import { findCycle } from './cycle';
import { type Standing, waitsOnPredecessors } from './dependencies';
import { findDisagreements, type Problem, readView, unreadable } from './disagreements';
import { conflictLine } from './format/conflicts';
import { parseFrontMatter } from './format/front-matter';
import type { Task } from './format/task';
import { paths, taskPath, WORK_FOLDER } from './layout';
import type { Archive, Ledger } from './ledger';
import { isSlug } from './slug';
import { hasUnfinishedChange } from './unfinished';

/** The tasks left after peeling off, again and again, those that wait for no open task. */
function tangled(tasks: Map<string, Task>): Set<string> {
  const waiting = new Map<string, Set<string>>();
  const dependents = new Map<string, string[]>();
  for (const { slug, dependsOn } of tasks.values()) {
    const open = new Set(dependsOn.filter((each) => tasks.has(each)));
    if (open.size > 0) waiting.set(slug, open);
    for (const each of open) (dependents.get(each) ?? dependents.set(each, []).get(each))?.push(slug);
  }
  const free = [...dependents.keys()].filter((slug) => !waiting.has(slug));
  for (const slug of free) {
    for (const dependent of dependents.get(slug) ?? []) {
      const open = waiting.get(dependent);
      if (open?.delete(slug) && open.size === 0 && waiting.delete(dependent)) free.push(dependent);
    }
  }
  return new Set(waiting.keys());
}

function dependencyProblems(ledger: Ledger, tasks: Map<string, Task>, archives: Map<string, Archive>): Problem[] {
  const standing = (slug: string): Standing => {
    const archive = archives.get(slug);
    return tasks.has(slug) ? 'open' : !archive ? 'missing' : archive.completed ? 'completed' : 'dropped';
  };
  const suspects = tangled(tasks);

  function breach({ slug, dependsOn, blockerCause }: Task): string | undefined {
    if (blockerCause === 'dependency' && dependsOn.length === 0) return 'has the cause "dependency" but no depends_on';
    for (const [index, each] of dependsOn.entries()) {
      if (each === slug) return 'depends on itself';
      if (dependsOn.indexOf(each) < index) return `lists ${each} twice in depends_on`;
      if (standing(each) === 'missing') return `depends on ${each}, which does not exist`;
      if (standing(each) === 'dropped') return `depends on ${each}, which was dropped`;
    }
    const cycle = suspects.has(slug) && findCycle(slug, (each) => tasks.get(each)?.dependsOn ?? []);
    if (!cycle) return undefined;
    for (const member of cycle) suspects.delete(member);
    return `is in a cycle: ${cycle.join(' → ')}`;
  }

  return [...tasks.values()].flatMap((task) => {
    if (task.fault) return [];
    const { slug, dependsOn } = task;
    const broken = breach(task);
    const isDue = !broken && waitsOnPredecessors(task) && dependsOn.every((each) => standing(each) === 'completed');
    if (!broken && !isDue) return [];
    const file = taskPath(slug);
    const line = (parseFrontMatter(ledger.lines(file) ?? [])?.entries.get('depends_on')?.line ?? 0) + 1;
    const message = broken ? `${broken}; edit its depends_on` : 'is blocked, but all its predecessors are completed';
    return { kind: broken ? 'dependency' : 'unreleased', file, line, slug, message };
  });
}

function archiveProblems({ slug, fault, delivery }: Archive): Problem[] {
  const place = { file: taskPath(slug, 'archived'), slug };
  if (fault) return [{ ...fault, ...place }];
  if (!delivery) return [{ kind: 'no-record', ...place, line: 1, message: 'has no delivery record' }];
  return delivery.signoff ? [] : [{ kind: 'no-signoff', ...place, line: delivery.line, message: 'has no sign-off' }];
}

function conflictProblems(ledger: Ledger, file: string): Problem[] {
  try {
    // A stray byte in the log harms nothing, as it is only ever appended to.
    const text = file === paths.log ? ledger.bytes(file) : ledger.text(file);
    const line = text?.includes('<<<<<<<') && conflictLine(splitLines(text.toString()));
    return line ? [{ kind: 'conflict', file, line, message: 'has git conflict markers' }] : [];
  } catch (error) {
    return [unreadable(ledger, file, error)];
  }
}

/** Everything that is wrong with a ledger, each with its file and line. It writes nothing. */
export function diagnose(ledger: Ledger) {
  const tasks = new Map(ledger.tasks().map((task) => [task.slug, task]));
  const archives = new Map(ledger.archives().map((archive) => [archive.slug, archive]));
  const views = { index: readView(ledger, 'index'), queue: readView(ledger, 'queue') };
  const misnamed = (['tasks', 'archived'] as const).flatMap((folder) =>
    ledger.fileNames(folder).flatMap((name) => (isSlug(name) ? [] : `${folder}/${name}.md`)),
  );
  const unfinished = hasUnfinishedChange(ledger) ? [`${WORK_FOLDER}/${INTENT_FILE}`] : [];
  const problems: Problem[] = [
    ...unfinished.map((file) => ({ kind: 'unfinished', file, line: 1, message: 'records a half-finished operation' })),
    ...findDisagreements(views, tasks, (slug) => archives.has(slug)),
    ...misnamed.map((file) => ({ kind: 'bad-name', file, line: 1, message: 'is not named with a-z, 0-9 and hyphens' })),
    ...dependencyProblems(ledger, tasks, archives),
    ...[...archives.values()].flatMap(archiveProblems),
    ...[paths.log, paths.checkpoint].flatMap((file) => conflictProblems(ledger, file)),
  ];
  return {
    problems,
    inReview: [...tasks.values()].flatMap(({ slug, state }) => (state === 'review' ? slug : [])),
    counts: { tasks: tasks.size, archived: archives.size, queue: views.queue.rows.length },
  };
}
