import { countStates } from '../../ledger/states';
import { repositoryName, worktreesOf } from '../../git/checkout';
import type { RepoRecord } from '../../repos/recent';
import type { Session } from '../../agents/sessions/session';
import { faultAt } from '../../ledger/problem';
import { message } from '../../text/message';
import { CheckoutState } from './checkout-state';
import type { Changed } from './ledger-reading';
import { mergeTasks } from './merge';
import { findStale, type Staleness, type Thresholds, type Unrecorded } from './stale';
import type { RepoProblem, RepoSummary, RepoView, TaskRow } from './types';

export interface Reread {
  /** Paths from the root of each checkout named. Without this, everything is checked. */
  changed?: ReadonlyMap<string, Changed>;
  /** Show what looks wrong now, rather than take it for a write in progress. */
  settle: boolean;
}

/** One listed repository: its main checkout and linked worktrees, seen as one ledger. */
export class Repository {
  readonly root: string;
  readonly name: string;
  /** The main checkout comes first. */
  checkouts: [CheckoutState, ...CheckoutState[]];
  gitFolder: string | undefined;
  rows: TaskRow[] = [];
  staleness: Staleness = { stale: [], changesAt: Infinity };
  /** Counts changes to what is shown, and readings whether or not they found one. */
  revision = 0;
  readings = 0;
  #tally = { counts: countStates([]), needsOwner: 0 };

  constructor(public record: RepoRecord) {
    this.root = record.root;
    this.name = repositoryName(record.root);
    this.checkouts = [new CheckoutState(record.root)];
  }

  /** Returns whether what is shown may differ. Calls must not overlap. */
  async read({ changed, settle }: Reread): Promise<boolean> {
    const [main, ...known] = this.checkouts;
    const { gitFolder, roots } = worktreesOf(this.root);
    const worktrees = roots.map((root) => known.find((each) => each.root === root) ?? new CheckoutState(root));
    let hasChanged = known.some((checkout) => !worktrees.includes(checkout));
    for (const checkout of [main, ...worktrees]) {
      const paths = changed && (changed.has(checkout.root) ? changed.get(checkout.root) : new Set<string>());
      if (await checkout.read(paths, settle)) hasChanged = true;
    }
    this.checkouts = [main, ...worktrees];
    this.gitFolder = gitFolder;
    this.readings++;
    if (!hasChanged) return false;
    this.rows = mergeTasks(this.root, this.checkouts);
    this.#tally = { counts: countStates(this.rows), needsOwner: this.rows.filter((row) => row.needsOwner).length };
    this.revision++;
    return true;
  }

  #unrecorded({ root, reading }: CheckoutState, sessions: Session[]): Unrecorded[] {
    if (!reading) return [];
    const { unrecorded, lastWriteAt = 0, writeMark } = reading.history;
    const counts = sessions.flatMap((each) => (each.root === root && each.mark === writeMark ? each.sinceWrite : []));
    const fromHooks = {
      edits: counts.reduce((sum, { edits }) => sum + edits, 0),
      lastEditAt: Math.max(0, ...counts.map(({ lastEditAt }) => lastEditAt)),
    };
    return [unrecorded, fromHooks].map((each) => ({ ...each, lastWriteAt }));
  }

  judge(thresholds: Thresholds, sessions: Session[], now: number): void {
    const before = JSON.stringify(this.staleness.stale);
    const unrecorded = this.checkouts.flatMap((checkout) => this.#unrecorded(checkout, sessions));
    // An old worktree still ends with the lines that the main checkout has since answered.
    const lastWriteAt = this.checkouts[0].reading?.history.lastWriteAt ?? 0;
    const current = unrecorded.filter(({ lastEditAt }) => lastEditAt >= lastWriteAt);
    this.staleness = findStale(this.root, this.rows, current, thresholds, now);
    if (before !== JSON.stringify(this.staleness.stale)) this.revision++;
  }

  get problems(): RepoProblem[] {
    return this.checkouts.flatMap(({ root, reading, problems, error }, index) => {
      if (error && index > 0)
        return [{ ...faultAt(1, 'unreadable', message('unexpected', { detail: error })), root, folder: '', file: '' }];
      return problems.map((problem) => ({ ...problem, root, folder: reading?.folderName ?? '' }));
    });
  }

  summary(): RepoSummary {
    const [main] = this.checkouts;
    const { pinned = false, muted = false, snoozedUntil } = this.record;
    const hasLedger = this.checkouts.some((checkout) => checkout.status === 'ready');
    return {
      root: this.root,
      name: this.name,
      branch: main.branch,
      status: hasLedger && !main.error ? 'ready' : main.status,
      error: main.error,
      pinned,
      muted,
      snoozedUntil,
      ...this.#tally,
      problemCount: this.problems.length,
      stale: this.staleness.stale.map(({ reason }) => reason),
      revision: this.revision,
    };
  }

  view(): RepoView {
    const readings = this.checkouts.flatMap(({ reading }) => reading ?? []);
    const checkpoints = readings.flatMap(({ checkpoint }) => (checkpoint?.next || checkpoint?.goal ? checkpoint : []));
    const [latest] = checkpoints.sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
    return {
      root: this.root,
      tasks: this.rows,
      problems: this.problems.slice(0, 200),
      stale: this.staleness.stale,
      worktrees: this.checkouts.slice(1).map(({ root, branch }) => ({ root, branch })),
      next: latest && { text: latest.next || latest.goal, at: latest.at },
      lastWriteAt: Math.max(0, ...readings.map(({ history }) => history.lastWriteAt ?? 0)) || undefined,
    };
  }
}
