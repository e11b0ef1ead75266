import { isDeepStrictEqual } from 'node:util';
import type { Session } from '../../agents/sessions/session';
import { forEachPaced } from '../../fs/pace';
import { repositoryName, worktreesOf } from '../../git/checkout';
import { parseTaskPath } from '../../ledger/layout';
import { Places } from '../../ledger/places';
import { faultAt } from '../../ledger/problem';
import { sharedLedgerIn } from '../../ledger/shared';
import { countStates } from '../../ledger/states';
import type { RepoRecord } from '../../repos/recent';
import { pinnedRound } from '../../review/rounds/task-store';
import type { RoundSummary } from '../../review/types';
import { inEnglish } from '../../text/message';
import { unlessFailed } from '../../text/refusal';
import { type Changed, type Depth, joinChanged, NOTHING } from './changed';
import { CheckoutState } from './checkout-state';
import { mergeTask, withDependents } from './merge';
import { patchRows, rowsOfSlug } from './row-list';
import { findStale, noteOf, type Staleness, type Thresholds, type Unrecorded } from './stale';
import type { RepoOverview, RepoProblem, RepoSummary, RowPatch, TaskRow } from './types';

export interface Reread {
  /** By checkout, the paths from its root. */
  changed: ReadonlyMap<string, Changed> | 'everything';
  depth: Depth;
  /** Some task, perhaps of another repository, has had a round pinned. */
  hasNewRounds?: boolean;
}

function problemsOf({ root, reading, problems, failure }: CheckoutState, index: number): RepoProblem[] {
  // The main checkout's failure is the repository's own status.
  if (failure && index > 0) {
    return [{ root, folder: '', file: '', ...faultAt(1, 'unreadable', failure) }];
  }
  return problems.map((problem) => ({ ...problem, root, folder: reading?.folderName ?? '' }));
}

/** One listed repository: its main checkout and linked worktrees, seen as one ledger. */
export class Repository {
  readonly root: string;
  /** The workspace lengthens it where another repository has the same. */
  name: string;
  /** The main checkout comes first. */
  checkouts: [CheckoutState, ...CheckoutState[]];
  gitFolder: string | undefined;
  /** By slug. A change makes a new list, in which the rows that are the same are the same objects. */
  rows: TaskRow[] = [];
  problems: RepoProblem[] = [];
  staleness: Staleness = { stale: [], changesAt: Infinity };
  /** Grows with each change that the workspace announces. */
  revision = 0;
  /** The checkout that keeps the ledger, and by slug those in which a task lives that is not merged yet. */
  #sharedRoot: string;
  #unmerged = new Map<string, string[]>();
  #tally = { counts: countStates([]), needsOwner: 0 };

  /** Without Ledgerbar's `home`, its rows have no rounds. */
  constructor(
    public record: RepoRecord,
    private readonly home?: string,
  ) {
    this.root = record.root;
    this.#sharedRoot = record.root;
    this.name = repositoryName(record.root);
    this.checkouts = [new CheckoutState(record.root)];
  }

  /** Returns the slugs whose rows are new, or `unchanged` if nothing that is shown differs. Calls must not overlap. */
  async read({ changed, depth, hasNewRounds }: Reread): Promise<string[] | 'unchanged'> {
    const [main, ...known] = this.checkouts;
    const { gitFolder, roots } = worktreesOf(this.root);
    const worktrees = roots.map((root) => known.find((each) => each.root === root) ?? new CheckoutState(root));
    let hasChanged = roots.join() !== known.map(({ root }) => root).join();
    let slugs: Changed = hasChanged ? 'everything' : NOTHING;
    const moved = this.#readPlaces(roots.length > 0);
    hasChanged ||= moved === 'everything' || moved.size > 0;
    slugs = joinChanged(slugs, moved);
    const inUse = new Set([this.root, this.#sharedRoot, ...[...this.#unmerged.values()].flat()]);
    // What is wrong with a task in one checkout can depend on its predecessor in another.
    const isSpread = this.#unmerged.size > 0 || moved === 'everything' || moved.size > 0;
    for (const checkout of [main, ...worktrees]) {
      const paths = changed === 'everything' ? changed : (changed.get(checkout.root) ?? NOTHING);
      if (isSpread) checkout.reading?.outdateProblems();
      const change = inUse.has(checkout.root) ? await checkout.read(paths, depth) : checkout.passOver();
      hasChanged ||= change.hasChanged;
      slugs = joinChanged(slugs, change.slugs);
    }
    this.checkouts = [main, ...worktrees];
    this.gitFolder = gitFolder;
    const repinned = hasNewRounds || changed === 'everything' ? this.#repinnedSlugs() : NOTHING;
    if (!hasChanged && repinned.size === 0) return 'unchanged';
    slugs = joinChanged(slugs, repinned);

    const patch = await this.#patchFor(
      slugs === 'everything' ? this.#allSlugs() : withDependents(this.checkouts, slugs),
    );
    this.problems = this.checkouts.flatMap(problemsOf).filter((problem) => this.#matters(problem));
    if (patch.length > 0) {
      this.rows = patchRows(this.rows, patch);
      this.#tally = { counts: countStates(this.rows), needsOwner: this.rows.filter((row) => row.needsOwner).length };
    }
    return patch.map(({ slug }) => slug);
  }

  /** Returns the slugs whose tasks now live somewhere else. */
  #readPlaces(hasWorktrees: boolean): Changed {
    const before = { sharedRoot: this.#sharedRoot, unmerged: this.#unmerged };
    const shared = hasWorktrees ? unlessFailed(() => sharedLedgerIn(this.root)) : undefined;
    const unmerged = shared ? [...new Places(shared).unmerged] : [];
    this.#sharedRoot = shared?.root ?? this.root;
    this.#unmerged = new Map(unmerged.map(([slug, ledgers]) => [slug, ledgers.map(({ root }) => root)]));
    if (before.sharedRoot !== this.#sharedRoot) return 'everything';
    const slugs = [...before.unmerged.keys(), ...this.#unmerged.keys()];
    return new Set(slugs.filter((slug) => !isDeepStrictEqual(before.unmerged.get(slug), this.#unmerged.get(slug))));
  }

  readonly homesOf = (slug: string): CheckoutState[] => {
    const roots = this.#unmerged.get(slug) ?? [this.#sharedRoot];
    return roots.flatMap((root) => this.checkouts.find((checkout) => checkout.root === root) ?? []);
  };

  readonly roundOf = (root: string, slug: string): RoundSummary | undefined =>
    this.home === undefined ? undefined : pinnedRound(this.home, root, slug)?.summary;

  #repinnedSlugs(): Set<string> {
    const inReview = this.rows.filter(({ state }) => state === 'review');
    const outdated = inReview.filter(({ root, slug, round }) => !isDeepStrictEqual(round, this.roundOf(root, slug)));
    return new Set(outdated.map(({ slug }) => slug));
  }

  /** Of a worktree's own copy, only the files of the tasks that live there matter. */
  #matters({ root, slug, file }: RepoProblem): boolean {
    if (root === this.#sharedRoot || file === '') return true;
    return slug !== undefined && parseTaskPath(file) !== undefined && (this.#unmerged.get(slug) ?? []).includes(root);
  }

  #allSlugs(): Set<string> {
    const read = this.checkouts.flatMap(({ tasks }) => [...tasks.keys()]);
    return new Set([...read, ...this.rows.map(({ slug }) => slug)]);
  }

  async #patchFor(slugs: Set<string>): Promise<RowPatch> {
    const patch: RowPatch = [];
    await forEachPaced(slugs, (slug) => {
      const rows = mergeTask(this.root, this, slug);
      const before = rowsOfSlug(this.rows, slug);
      if (rows.length !== before.length || !isDeepStrictEqual(rows, before)) patch.push({ slug, rows });
    });
    return patch;
  }

  #unrecorded({ root, reading }: CheckoutState, sessions: Session[]): Unrecorded[] {
    if (!reading) return [];
    const { unrecorded, lastWriteAt = 0, logCursor } = reading.history;
    const counts = sessions.flatMap((each) =>
      each.root === root && each.logCursor === logCursor ? each.sinceWrite : [],
    );
    const fromHooks = {
      edits: counts.reduce((sum, { edits }) => sum + edits, 0),
      lastEditAt: Math.max(0, ...counts.map(({ lastEditAt }) => lastEditAt)),
    };
    return [unrecorded, fromHooks].map((each) => ({ ...each, lastWriteAt }));
  }

  /** Returns whether the panel would say something else. */
  updateStaleness(thresholds: Thresholds, sessions: Session[], now: number): boolean {
    const notes = () => JSON.stringify(this.staleness.stale.map(noteOf));
    const before = notes();
    const unrecorded = this.checkouts.flatMap((checkout) => this.#unrecorded(checkout, sessions));
    // An old worktree still ends with the lines that the main checkout has since answered.
    const lastWriteAt = this.checkouts[0].reading?.history.lastWriteAt ?? 0;
    const current = unrecorded.filter(({ lastEditAt }) => lastEditAt >= lastWriteAt);
    this.staleness = findStale(this.root, this.rows, current, thresholds, now);
    return before !== notes();
  }

  summary(): RepoSummary {
    const [main] = this.checkouts;
    const { pinned = false, muted = false, snoozedUntil } = this.record;
    const hasLedger = this.checkouts.some((checkout) => checkout.status === 'ready');
    return {
      root: this.root,
      name: this.name,
      branch: main.branch,
      status: hasLedger && !main.failure ? 'ready' : main.status,
      error: main.failure && inEnglish(main.failure),
      reason: main.failure,
      pinned,
      muted,
      snoozedUntil,
      ...this.#tally,
      problemCount: this.problems.length,
      stale: this.staleness.stale.map(({ reason }) => reason),
      revision: this.revision,
    };
  }

  overview(): RepoOverview {
    const readings = this.checkouts.flatMap(({ reading }) => reading ?? []);
    const checkpoints = readings.flatMap(({ checkpoint }) => (checkpoint?.next || checkpoint?.goal ? checkpoint : []));
    const [latest] = checkpoints.sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
    return {
      root: this.root,
      revision: this.revision,
      firstProblem: this.problems[0],
      stale: this.staleness.stale.map(noteOf),
      worktrees: this.checkouts.slice(1).map(({ root, branch }) => ({ root, branch })),
      next: latest && { text: latest.next || latest.goal, at: latest.at },
      lastWriteAt: Math.max(0, ...readings.map(({ history }) => history.lastWriteAt ?? 0)) || undefined,
    };
  }
}
