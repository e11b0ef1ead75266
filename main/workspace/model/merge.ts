import { oneLine, shorten } from '../../text/text';
import { listedAs } from '../../ledger/format/head';
import type { Task } from '../../ledger/format/task';
import type { Archive } from '../../ledger/ledger';
import { standingFrom } from '../../ledger/dependencies';
import type { CheckoutState } from './checkout-state';
import { enteredState, lastActive } from './history';
import type { Moment, Related, TaskRow } from './types';

const LINE_CHARACTERS = 200;

interface Copy {
  task: Task;
  checkout: CheckoutState;
  since: Moment | undefined;
  active: Moment | undefined;
}

export function closedAt({ statusAt, delivery, updated }: Archive): number {
  const day = delivery?.completedOn ?? updated;
  return statusAt ?? (day ? Date.parse(day) : 0);
}

/** An archive hides the copies of its task in other checkouts, unless one was reopened afterwards. */
export function isHiddenBy(archive: Archive | undefined, task: Task): boolean {
  return archive?.title === task.title && (task.reopenedAt ?? 0) <= closedAt(archive);
}

/** Between equals the earlier checkout wins, and the main one comes first. */
function isNewer(copy: Copy, other: Copy): boolean {
  const gap = (key: 'since' | 'active') => (copy[key]?.at ?? 0) - (other[key]?.at ?? 0);
  return (gap('since') || gap('active')) > 0;
}

/** Across a repository's checkouts, the same slug and title is one task. */
function newestCopies(checkouts: CheckoutState[], slug: string): Copy[] {
  const newest = new Map<string, Copy>();
  for (const checkout of checkouts) {
    const history = checkout.reading?.history;
    const task = checkout.tasks.get(slug);
    if (!history || !task) continue;
    if (checkouts.some((other) => other !== checkout && isHiddenBy(other.reading?.archive(slug), task))) continue;
    const since = enteredState(task, history);
    const copy = { task, checkout, since, active: lastActive(task, since, history) };
    const rival = newest.get(task.title);
    if (!rival || isNewer(copy, rival)) newest.set(task.title, copy);
  }
  return [...newest.values()];
}

/** Another task, as the given checkout knows it. */
export function relatedIn({ tasks, reading }: CheckoutState, slug: string): Related {
  const task = tasks.get(slug);
  const archive = task ? undefined : reading?.archive(slug);
  const standing = standingFrom(task !== undefined, archive);
  return { slug, label: (task ?? archive)?.label ?? slug, standing, state: task?.state };
}

function toRow(copy: Copy, repo: string): TaskRow {
  const { task, checkout, since, active } = copy;
  const indexRow = task.fault && checkout.reading?.views.index.rows.find(({ slug }) => slug === task.slug);
  const { state, label } = listedAs(task, indexRow);
  const predecessors = state === 'blocked' ? task.dependsOn.map((slug) => relatedIn(checkout, slug)) : [];
  return {
    root: checkout.root,
    repo,
    slug: task.slug,
    label: shorten(label, 1000),
    state,
    priority: task.priority,
    branch: checkout.root === repo ? undefined : checkout.branch,
    since,
    active,
    progress: task.lastProgress && shorten(oneLine(task.lastProgress.text), LINE_CHARACTERS),
    blocker: task.lastBlocker && shorten(task.lastBlocker, LINE_CHARACTERS),
    dependsOn: task.dependsOn,
    waitsFor: predecessors.filter(({ standing }) => standing !== 'completed'),
    needsOwner: state === 'blocked' && !task.fault && (task.blockerCause === 'manual' || task.dependsOn.length === 0),
    subtasks: task.subtasks,
    feedback: task.feedback && { ...task.feedback, text: shorten(task.feedback.text, LINE_CHARACTERS) },
    feedbackAt: task.feedbackAt,
    version: task.version,
    fault: task.fault?.message,
    reason: task.fault?.reason,
  };
}

/** The rows of one slug: one, unless checkouts use it for different tasks. */
export function mergeTask(repo: string, checkouts: CheckoutState[], slug: string): TaskRow[] {
  return newestCopies(checkouts, slug).map((copy) => toRow(copy, repo));
}

/** The slugs given, and those of the tasks that wait for one, whose rows show its label and state. */
export function withDependents(checkouts: CheckoutState[], slugs: ReadonlySet<string>): Set<string> {
  const all = new Set(slugs);
  if (slugs.size === 0) return all;
  const isChanged = (slug: string) => slugs.has(slug);
  for (const { tasks } of checkouts) {
    tasks.forEach(({ slug, dependsOn }) => {
      if (dependsOn.some(isChanged)) all.add(slug);
    });
  }
  return all;
}
