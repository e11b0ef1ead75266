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
import { NO_SOURCES } from './source-list';
import { type AskGit, looseEditsIn, type Occasion } from './stale/loose-edits';
import { type Circumstances, findStale, NOT_STALE, type Staleness } from './stale/staleness';
import type { RepoOverview, RepoProblem, RepoSummary, RowPatch, TaskRow } from './types';
import { isInSample } from '../../repos/sample';

/** A ledger can have thousands of stalled tasks, and its overview is sent with every change. */
const STALE_SHOWN = 30;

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
  readonly isSample: boolean;
  /** The main checkout comes first. */
  checkouts: [CheckoutState, ...CheckoutState[]];
  gitFolder: string | undefined;
  /** By slug. A change makes a new list, in which the rows that are the same are the same objects. */
  rows: TaskRow[] = [];
  problems: RepoProblem[] = [];
  staleness: Staleness = NOT_STALE;
  /** Grows with each change that the workspace announces. */
  revision = 0;
  /** Other tools' plans and trackers. They have a revision of their own, so that the tray and alarms never hear of them. */
  sourceList = NO_SOURCES;
  sourceRevision = 0;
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
    this.isSample = home !== undefined && isInSample(home, record.root);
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

  get #history() {
    return this.checkouts.find(({ root }) => root === this.#sharedRoot)?.reading?.history;
  }

  #looseEdits(sessions: Session[]) {
    const roots = this.checkouts.map(({ root }) => root);
    return looseEditsIn({ roots, rows: this.rows, history: this.#history }, sessions);
  }

  /** Finds out which edits are committed, where enough belong to no task for that to matter. Returns whether any do. */
  async checkCommits({ sessions, thresholds }: Circumstances, askGit: AskGit, occasion: Occasion): Promise<boolean> {
    const loose = this.#looseEdits(sessions);
    const checks = this.checkouts.flatMap(({ root, commits }) => {
      const edits = loose.get(root) ?? [];
      return edits.length >= thresholds.behindEdits ? commits.update(edits, askGit, occasion) : [];
    });
    await Promise.all(checks);
    return checks.length > 0;
  }

  /** Returns whether the panel, the tray or a notification would say something else. */
  updateStaleness(circumstances: Circumstances): boolean {
    const shown = () => JSON.stringify([this.#staleRows(), this.staleness.overdue.length, this.staleness.snoozedUntil]);
    const before = shown();
    const loose = this.#looseEdits(circumstances.sessions);
    const lastWriteAt = this.#history?.lastWriteAt ?? 0;
    const checkouts = this.checkouts.map(({ root, branch, reading, commits }) => {
      // An old worktree still ends with the lines that the main checkout has since answered.
      const logged = reading?.history.unrecorded.filter(({ at }) => at >= lastWriteAt) ?? [];
      const seen = commits.uncommitted(loose.get(root) ?? [], lastWriteAt).map((edit) => ({ ...edit, edits: 1 }));
      // Where the hooks run beside the original plugin, both tell of the same edits.
      const loggedEdits = logged.reduce((sum, { edits }) => sum + edits, 0);
      return { root, branch, checkpoint: reading?.checkpoint, unrecorded: loggedEdits > seen.length ? logged : seen };
    });
    this.staleness = findStale({ ...circumstances, record: this.record, rows: this.rows, checkouts });
    return before !== shown();
  }

  #staleRows(): Pick<RepoOverview, 'stale' | 'snoozed' | 'staleCount'> {
    const { stale, snoozed } = this.staleness;
    return { stale: stale.slice(0, STALE_SHOWN), snoozed: snoozed.slice(0, STALE_SHOWN), staleCount: stale.length };
  }

  summary(): RepoSummary {
    const [main] = this.checkouts;
    const { pinned = false, muted = false } = this.record;
    const hasLedger = this.checkouts.some((checkout) => checkout.status === 'ready');
    return {
      root: this.root,
      name: this.name,
      isSample: this.isSample,
      branch: main.branch,
      status: hasLedger && !main.failure ? 'ready' : main.status,
      error: main.failure && inEnglish(main.failure),
      reason: main.failure,
      pinned,
      muted,
      snoozedUntil: this.staleness.snoozedUntil,
      land: this.record.land,
      ...this.#tally,
      problemCount: this.problems.length,
      stale: [...new Set(this.staleness.stale.map(({ reason }) => reason))],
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
      ...this.#staleRows(),
      worktrees: this.checkouts.slice(1).map(({ root, branch }) => ({ root, branch })),
      next: latest && { text: latest.next || latest.goal, at: latest.at },
      lastWriteAt: Math.max(0, ...readings.map(({ history }) => history.lastWriteAt ?? 0)) || undefined,
    };
  }
}
