import { existsSync } from 'node:fs';
import { branchOf, checkoutOf } from '../../git/checkout';
import type { Problem } from '../../ledger/problem';
import type { Task } from '../../ledger/format/task';
import { ledgerIn } from '../../ledger/locate';
import type { Message } from '../../text/message';
import { reasonOf } from '../../text/refusal';
import { type Changed, type Depth, NOTHING } from './changed';
import { LedgerReading } from './ledger-reading';
import { CommitCheck } from './stale/loose-edits';
import type { RepoStatus } from './types';

const problemKey = ({ kind, file, slug }: Problem) => `${kind} ${file} ${slug ?? ''}`;

export interface CheckoutChange {
  /** The tasks whose rows may differ. */
  slugs: Changed;
  /** Whether anything at all may. */
  hasChanged: boolean;
}

function withinFolder(changed: Changed, folder: string): Changed {
  if (changed === 'everything') return changed;
  const prefix = `${folder}/`;
  return new Set([...changed].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)));
}

/** What one checkout shows: its ledger as last read, less anything that may only be a write in progress. */
export class CheckoutState {
  status: RepoStatus = 'missing';
  /** Why it is unreadable. */
  failure: Message | undefined;
  branch: string | undefined;
  reading: LedgerReading | undefined;
  readonly tasks = new Map<string, Task>();
  problems: Problem[] = [];
  /** The deeper reading that it is waiting for, if any. */
  awaits: Exclude<Depth, 'tasks'> | undefined;
  /** Tasks shown as they last were, because their file has just gone or broken. */
  readonly #held = new Set<string>();

  readonly commits: CommitCheck;

  constructor(readonly root: string) {
    this.commits = new CommitCheck(root);
  }

  /** `changed` holds paths from the root. */
  async read(changed: Changed, depth: Depth): Promise<CheckoutChange> {
    const identity = () => JSON.stringify([this.status, this.failure, this.branch, this.reading?.folderName]);
    const before = identity();
    const checkout = checkoutOf(this.root);
    this.branch = checkout && branchOf(checkout);
    let change: CheckoutChange = { slugs: NOTHING, hasChanged: false };
    try {
      const ledger = ledgerIn(this.root);
      if (ledger) change = await this.#readLedger(ledger.name, changed, depth);
      else this.#clear(existsSync(this.root) ? 'no-ledger' : 'missing');
      this.failure = undefined;
    } catch (error) {
      this.#clear('unreadable');
      this.failure = reasonOf(error);
    }
    return before === identity() ? change : { slugs: 'everything', hasChanged: true };
  }

  /** For a worktree in which no task lives, whose copy of the ledger is not worth reading. */
  passOver(): CheckoutChange {
    const before = { branch: this.branch, reading: this.reading };
    const checkout = checkoutOf(this.root);
    this.branch = checkout && branchOf(checkout);
    this.failure = undefined;
    this.#clear('no-ledger');
    return { slugs: NOTHING, hasChanged: before.reading !== undefined || before.branch !== this.branch };
  }

  #clear(status: RepoStatus): void {
    this.status = status;
    this.reading = undefined;
    this.tasks.clear();
    this.#held.clear();
    this.problems = [];
    this.awaits = undefined;
  }

  async #readLedger(folderName: string, changed: Changed, depth: Depth): Promise<CheckoutChange> {
    const known = this.reading?.folderName === folderName ? this.reading : undefined;
    const reading = known ?? new LedgerReading(this.root, folderName);
    const { slugs, wasRead } = await reading.readTasks(known ? withinFolder(changed, folderName) : 'everything');
    if (!known) {
      for (const slug of this.tasks.keys()) slugs.add(slug);
    }
    const isOnlyTasks = depth === 'tasks' && known && ![...slugs].some((slug) => this.#isInDoubt(reading, slug));
    const checked = isOnlyTasks ? undefined : await reading.check();
    this.reading = reading;
    this.status = 'ready';
    if (!checked) {
      for (const slug of slugs) this.#showTask(reading, slug);
      if (changed === 'everything' || changed.size > 0) this.awaits = 'checked';
      return { slugs, hasChanged: wasRead };
    }

    const shownBefore = JSON.stringify(this.problems);
    const unproven = this.#showProblems(reading, depth);
    // Some programs empty or remove a file before they write it.
    for (const slug of new Set([...slugs, ...this.#held])) {
      if (unproven.has(slug) && this.#isInDoubt(reading, slug)) {
        this.#held.add(slug);
      } else {
        this.#showTask(reading, slug);
        slugs.add(slug);
      }
    }
    for (const slug of checked.slugs) slugs.add(slug);
    return { slugs, hasChanged: slugs.size > 0 || checked.wasRead || shownBefore !== JSON.stringify(this.problems) };
  }

  /** Whether a task that is shown has broken, or has gone without being closed. */
  #isInDoubt({ tasks, archiveChecks }: LedgerReading, slug: string): boolean {
    const task = tasks.get(slug);
    return this.tasks.has(slug) && (task ? task.fault !== undefined : !archiveChecks.has(slug));
  }

  #showTask(reading: LedgerReading, slug: string): void {
    const task = reading.tasks.get(slug);
    if (task) this.tasks.set(slug, task);
    else this.tasks.delete(slug);
    this.#held.delete(slug);
  }

  /** Any write leaves the files disagreeing for a moment. Returns the tasks whose problems are not shown yet. */
  #showProblems({ problems }: LedgerReading, depth: Depth): Set<string | undefined> {
    const shown = new Set(this.problems.map(problemKey));
    const isShown = (problem: Problem) => depth === 'settled' || shown.has(problemKey(problem));
    this.problems = problems.filter(isShown);
    this.awaits = this.problems.length < problems.length ? 'settled' : undefined;
    return new Set(problems.filter((problem) => !isShown(problem)).map(({ slug }) => slug));
  }
}
