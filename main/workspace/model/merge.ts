import { oneLine, shorten } from '../../text/text';
import { hostNameOf } from '../../hosts/list';
import { listedAs } from '../../ledger/format/head';
import { type Holder, isAnonymous, UNKNOWN_HOST } from '../../ledger/format/holder';
import type { Task } from '../../ledger/format/task';
import type { Archive } from '../../ledger/ledger';
import { standingFrom } from '../../ledger/dependencies';
import type { RoundSummary } from '../../review/types';
import type { CheckoutState } from './checkout-state';
import { enteredState, lastActive } from './history';
import { isBlockedOnOwner } from './needs-owner';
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

/** Where a repository's tasks live. */
export interface Sources {
  /** The checkouts that hold the tasks of a slug: one, unless checkouts gave two tasks the same. */
  homesOf: (slug: string) => CheckoutState[];
  roundOf: (root: string, slug: string) => RoundSummary | undefined;
}

function copiesOf({ homesOf }: Sources, slug: string): Copy[] {
  return homesOf(slug).flatMap((checkout) => {
    const history = checkout.reading?.history;
    const task = checkout.tasks.get(slug);
    if (!history || !task) return [];
    const since = enteredState(task, history);
    return { task, checkout, since, active: lastActive(task, since, history) };
  });
}

/** The checkout that holds the task which a slug means in another. */
export function homeOf({ homesOf }: Sources, from: CheckoutState, slug: string): CheckoutState {
  const homes = homesOf(slug);
  return homes.includes(from) ? from : (homes[0] ?? from);
}

/** Another task, as one in the given checkout names it. */
export function relatedIn(sources: Sources, from: CheckoutState, slug: string): Related {
  const { tasks, reading } = homeOf(sources, from, slug);
  const task = tasks.get(slug);
  const archive = task ? undefined : reading?.archive(slug);
  const standing = standingFrom(task !== undefined, archive);
  return { slug, label: (task ?? archive)?.label ?? slug, standing, state: task?.state };
}

function holderInRow({ session, host }: Holder): TaskRow['holder'] {
  const hostName = host === undefined || host === UNKNOWN_HOST ? '' : (hostNameOf(host) ?? host);
  return { session, host, hostName, isAnonymous: isAnonymous(session) };
}

function toRow(copy: Copy, repo: string, sources: Sources): TaskRow {
  const { task, checkout, since, active } = copy;
  const indexRow = task.fault && checkout.reading?.views.index.rows.find(({ slug }) => slug === task.slug);
  const { state, label } = listedAs(task, indexRow);
  const predecessors = state === 'blocked' ? task.dependsOn.map((slug) => relatedIn(sources, checkout, slug)) : [];
  return {
    root: checkout.root,
    repo,
    slug: task.slug,
    label: shorten(label, 1000),
    state,
    priority: task.priority,
    branch: task.branch ?? (checkout.root === repo ? undefined : checkout.branch),
    holder: task.holder && holderInRow(task.holder),
    since,
    active,
    progress: task.lastProgress && shorten(oneLine(task.lastProgress.text), LINE_CHARACTERS),
    blocker: task.lastBlocker && shorten(task.lastBlocker, LINE_CHARACTERS),
    dependsOn: task.dependsOn,
    source: task.source,
    waitsFor: predecessors.filter(({ standing }) => standing !== 'completed'),
    needsOwner: state === 'blocked' && !task.fault && isBlockedOnOwner(task),
    subtasks: task.subtasks,
    criteria: task.criteria,
    round: state === 'review' ? sources.roundOf(checkout.root, task.slug) : undefined,
    feedback: task.feedback && { ...task.feedback, text: shorten(task.feedback.text, LINE_CHARACTERS) },
    feedbackAt: task.feedbackAt,
    version: task.version,
    fault: task.fault?.message,
    reason: task.fault?.reason,
  };
}

/** The rows of one slug: one, unless checkouts use it for different tasks. */
export function mergeTask(repo: string, sources: Sources, slug: string): TaskRow[] {
  return copiesOf(sources, slug).map((copy) => toRow(copy, repo, sources));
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
