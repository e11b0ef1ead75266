import { existsSync } from 'node:fs';
import { errorMessage } from '../../text/refusal';
import type { Task } from '../../ledger/format/task';
import { ledgerIn } from '../../ledger/locate';
import { branchOf, checkoutOf } from '../../git/checkout';
import type { Problem } from '../../ledger/problem';
import { type Changed, LedgerReading } from './ledger-reading';
import type { RepoStatus } from './types';

const problemKey = ({ kind, file, slug }: Problem) => `${kind} ${file} ${slug ?? ''}`;

/** What one checkout shows: its ledger as last read, less anything that may only be a write in progress. */
export class CheckoutState {
  status: RepoStatus = 'missing';
  error: string | undefined;
  branch: string | undefined;
  reading: LedgerReading | undefined;
  tasks = new Map<string, Task>();
  problems: Problem[] = [];
  /** Something looks wrong but is not shown yet. Read again shortly, with `settle`. */
  isUnsettled = false;

  constructor(readonly root: string) {}

  /** `changed` holds paths from the root. Returns whether what is shown may differ. */
  async read(changed: Changed, settle: boolean): Promise<boolean> {
    const before = [this.status, this.error, this.branch, this.isUnsettled].join();
    const checkout = checkoutOf(this.root);
    this.branch = checkout && branchOf(checkout);
    let wasRead = false;
    try {
      wasRead = await this.#readLedger(changed, settle);
      this.error = undefined;
    } catch (error) {
      this.#clear('unreadable');
      this.error = errorMessage(error);
    }
    return wasRead || before !== [this.status, this.error, this.branch, this.isUnsettled].join();
  }

  #clear(status: RepoStatus): void {
    this.status = status;
    this.reading = undefined;
    this.tasks = new Map();
    this.problems = [];
    this.isUnsettled = false;
  }

  async #readLedger(changed: Changed, settle: boolean): Promise<boolean> {
    const ledger = ledgerIn(this.root);
    if (!ledger) {
      this.#clear(existsSync(this.root) ? 'no-ledger' : 'missing');
      return false;
    }
    const prefix = `${ledger.name}/`;
    const known = this.reading?.folderName === ledger.name ? this.reading : undefined;
    const reading = known ?? new LedgerReading(this.root, ledger.name);
    const inLedger =
      changed && [...changed].flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
    const wasRead = await reading.read(known && inLedger && new Set(inLedger));
    this.reading = reading;
    this.status = 'ready';
    if (wasRead || this.isUnsettled) this.#show(reading, settle);
    return wasRead;
  }

  /** Any write leaves the files disagreeing for a moment, and some programs empty a file before they fill it. */
  #show(reading: LedgerReading, settle: boolean): void {
    const shown = new Set(this.problems.map(problemKey));
    const isShown = (problem: Problem) => settle || shown.has(problemKey(problem));
    const tasks = new Map(reading.tasks);
    for (const problem of reading.problems) {
      const [last, current] = [this.tasks, tasks].map((each) => each.get(problem.slug ?? ''));
      if (!last || (current && !current.fault)) continue;
      const isClosed = !current && reading.archiveChecks.has(last.slug);
      if (!isShown(problem) && !isClosed) tasks.set(last.slug, last);
    }
    this.tasks = tasks;
    this.problems = reading.problems.filter(isShown);
    this.isUnsettled = this.problems.length < reading.problems.length;
  }
}
