// Where each task lives: in the shared ledger, or in the worktree's copy where it was changed, until that is merged.
import { realPath } from '../fs/paths';
import { checkoutOf, isLinkedWorktree, worktreeFoldersOf } from '../git/checkout';
import { unlessFailed, unlessRefused } from '../text/refusal';
import type { Task } from './format/task';
import { taskPath } from './layout';
import { Ledger } from './ledger';
import { ledgerIn } from './locate';
import { sharedLedgerIn } from './shared';
import { CopyComparer, type Divergence, type TaskEvent } from './worktree-copy';

type Kind = TaskEvent['kind'];

const CLOSINGS: Kind[] = ['completed', 'dropped'];
const REOPENINGS: Kind[] = ['reopened', 'undone'];
const MOVES: Kind[] = ['added', 'moved', 'removed', ...CLOSINGS, ...REOPENINGS];

/** When each sort of thing last happened to a task on one side only, or zero. */
interface Rank {
  closedAt: number;
  reopenedAt: number;
  movedAt: number;
  workedAt: number;
  /** Also counts a move that was made automatically, because of a predecessor. */
  changedAt: number;
}

const latest = (events: TaskEvent[], kinds?: Kind[]) =>
  events.reduce((last, { kind, at }) => (!kinds || kinds.includes(kind) ? Math.max(last, at) : last), 0);

function rankOf(events: TaskEvent[], task: Task | undefined, rival: Task | undefined): Rank {
  const work = events.filter(({ kind }) => kind !== 'followed');
  // The file's own times are finer than the log's, and outlast it.
  const ifLater = (key: 'statusAt' | 'notedAt') => ((task?.[key] ?? 0) > (rival?.[key] ?? 0) ? (task?.[key] ?? 0) : 0);
  const movedAt = Math.max(latest(work, MOVES), work.length === events.length ? ifLater('statusAt') : 0);
  return {
    closedAt: task && 'completed' in task ? latest(work, CLOSINGS) : 0,
    reopenedAt: latest(work, REOPENINGS),
    movedAt,
    workedAt: Math.max(latest(work), ifLater('notedAt')),
    changedAt: latest(events),
  };
}

function outranks(one: Rank, other: Rank): boolean {
  // A sign-off stands against any work but a later reopening.
  const isFinal = (side: Rank, rival: Rank) => side.closedAt > rival.reopenedAt;
  if (isFinal(one, other) !== isFinal(other, one)) return isFinal(one, other);
  return (one.movedAt - other.movedAt || one.workedAt - other.workedAt || one.changedAt - other.changedAt) > 0;
}

/** A copy's claim to a slug. `ownTitle` is set for a task that is not the shared ledger's task of that slug. */
interface Contender {
  ledger: Ledger;
  rank: Rank;
  ownTitle: string | undefined;
}

const taskIn = (ledger: Ledger, slug: string) => ledger.task(slug) ?? ledger.archive(slug);

function filesOf(ledger: Ledger, slug: string): string {
  const textIn = (folder: 'tasks' | 'archived') => unlessRefused(() => ledger.lines(taskPath(slug, folder)));
  return JSON.stringify([textIn('tasks'), textIn('archived')]);
}

function contend(shared: Ledger, ledger: Ledger, slug: string, sides: Divergence): Contender | undefined {
  if (filesOf(shared, slug) === filesOf(ledger, slug)) return undefined;
  const { inCopy, inShared } = sides;
  const task = taskIn(ledger, slug);
  const sharedTask = taskIn(shared, slug);
  const rank = rankOf(inCopy, task, sharedTask);
  const wasAdded = latest([...inCopy, ...inShared], ['added']) > 0;
  const isUnknown = !sharedTask && inShared.length === 0;
  const isAnother = wasAdded && sharedTask && !sharedTask.fault && !task?.fault && sharedTask.title !== task?.title;
  if (task && (isUnknown || isAnother)) return { ledger, rank, ownTitle: task.title };
  const wins = inCopy.length > 0 && outranks(rank, rankOf(inShared, sharedTask, task));
  return wins ? { ledger, rank, ownTitle: undefined } : undefined;
}

/** The best copy of each task that has this slug. The shared ledger's task comes first. */
function winners(shared: Ledger, slug: string, contenders: Contender[]): Ledger[] {
  const best = new Map<string | undefined, Contender>();
  for (const contender of contenders) {
    const rival = best.get(contender.ownTitle);
    if (!rival || outranks(contender.rank, rival.rank)) best.set(contender.ownTitle, contender);
  }
  const first = best.get(undefined)?.ledger ?? (taskIn(shared, slug) && shared);
  best.delete(undefined);
  return [...(first ? [first] : []), ...[...best.values()].map(({ ledger }) => ledger)];
}

/** It runs for every worktree at every command, so a copy is only checked to be a real one once it has a change. */
function changesIn(root: string, shared: Ledger, comparer: CopyComparer) {
  const { name } = shared;
  const changed = comparer.changedIn(new Ledger(root, name));
  if (changed.size === 0) return undefined;
  const ledger = ledgerIn(realPath(root));
  const checkout = checkoutOf(realPath(root));
  const isOfThisRepository = checkout?.commonFolder === checkoutOf(shared.root)?.commonFolder;
  const isReal = checkout && isOfThisRepository && isLinkedWorktree(checkout) && ledger?.name === name;
  return isReal ? { ledger, changed } : undefined;
}

function findUnmerged(shared: Ledger): Map<string, Ledger[]> {
  const roots = worktreeFoldersOf(shared.root);
  const comparer = roots.length > 0 ? unlessFailed(() => new CopyComparer(shared)) : undefined;
  if (!comparer) return new Map();
  const contenders = new Map<string, Contender[]>();
  // A copy that cannot be read must not stop work in the shared ledger.
  const copies = roots.flatMap((root) => unlessFailed(() => changesIn(root, shared, comparer)) ?? []);
  comparer.finish();
  for (const { ledger, changed } of copies) {
    for (const [slug, sides] of changed) {
      const contender = unlessFailed(() => contend(shared, ledger, slug, sides));
      if (contender) contenders.set(slug, [...(contenders.get(slug) ?? []), contender]);
    }
  }
  return new Map([...contenders].map(([slug, each]) => [slug, winners(shared, slug, each)]));
}

/** One reading of where a repository's tasks live. */
export class Places {
  /** By slug, for those not simply in the shared ledger. There are several where checkouts gave two tasks one slug. */
  readonly unmerged: ReadonlyMap<string, Ledger[]>;

  constructor(readonly shared: Ledger) {
    this.unmerged = findUnmerged(shared);
  }

  allOf(slug: string): Ledger[] {
    return this.unmerged.get(slug) ?? [this.shared];
  }

  /** Where the task lives that a slug means in the checkout with this root. */
  of(slug: string, root: string): Ledger {
    const all = this.allOf(slug);
    return all.find((ledger) => ledger.root === root) ?? all[0] ?? this.shared;
  }

  /** The shared ledger, and each copy in which a task lives. */
  get ledgers(): Ledger[] {
    return [...new Set([this.shared, ...[...this.unmerged.values()].flat()])];
  }
}

const readings = new WeakMap<Ledger, Places>();

/** For the shared ledger or a copy of it. Like the rest of what a `Ledger` reads, it is read once. */
export function placesOf(ledger: Ledger): Places {
  let places = readings.get(ledger);
  if (!places) {
    places = new Places(unlessRefused(() => sharedLedgerIn(ledger.root)) ?? new Ledger(ledger.root, ledger.name));
    readings.set(ledger, places);
  }
  return places;
}

/** The ledger in which a task lives. Where that is the one given, it is that very object, with any changes drafted. */
export function placeOfTask(ledger: Ledger, slug: string): Ledger {
  const place = placesOf(ledger).of(slug, ledger.root);
  return place.root === ledger.root ? ledger : place;
}
