import { Refusal } from '../../text/refusal';
import { ParkedStore } from '../../parked/store';
import { listRecent } from '../../repos/recent';
import type { CheckoutState } from './checkout-state';
import { parkedCounts } from './parked-rows';
import { type Reread, Repository } from './repository';
import { type Agent, Roster } from './roster';
import type { Thresholds } from './stale';

export interface WorkspaceOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  now: () => number;
  thresholds: () => Thresholds;
}

/** Every recent repository, as last read. `watchWorkspace` keeps it current. */
export class Workspace {
  readonly #repositories = new Map<string, Repository>();
  readonly #reads = new WeakMap<Repository, Promise<void>>();
  readonly #listeners = new Set<() => void>();
  /** While something is watching, it is trusted to come back for a checkout that is unsettled. */
  isWatched = false;

  #counted: { stamp: string; counts: Record<string, number> } | undefined;
  readonly roster: Roster;
  readonly parked: ParkedStore;

  constructor(readonly options: WorkspaceOptions) {
    this.roster = new Roster(options.home);
    this.parked = new ParkedStore(options.env);
  }

  /** Pinned ones first, then by name. */
  get repositories(): Repository[] {
    const rank = ({ record }: Repository) => (record.pinned ? 0 : 1);
    const key = ({ name, root }: Repository) => `${name.toLowerCase()}\0${root}`;
    return [...this.#repositories.values()].sort((a, b) => rank(a) - rank(b) || (key(a) < key(b) ? -1 : 1));
  }

  /** Each with the listed repository that it works in. */
  get agents(): Agent[] {
    const isUnderWay = (root: string, slug: string) => {
      const task = this.find(root)?.checkout.tasks.get(slug);
      return task !== undefined && task.state !== 'todo';
    };
    return this.roster
      .agents(this.options.now(), isUnderWay)
      .map((agent) => ({ ...agent, repo: this.find(agent.root)?.repository.root }));
  }

  get parkedCounts(): Record<string, number> {
    const stamp = [
      this.parked.revision,
      ...this.repositories.flatMap(({ checkouts }) => checkouts.map(({ root }) => root)),
    ].join();
    if (this.#counted?.stamp !== stamp) this.#counted = { stamp, counts: parkedCounts(this) };
    return this.#counted.counts;
  }

  /** Finds a listed repository by its own root or a worktree's. */
  find(root: string): { repository: Repository; checkout: CheckoutState } | undefined {
    for (const repository of this.#repositories.values()) {
      const checkout = repository.checkouts.find((each) => each.root === root);
      if (checkout) return { repository, checkout };
    }
    return undefined;
  }

  require(root: string): { repository: Repository; checkout: CheckoutState } {
    const found = this.find(root);
    if (!found) throw new Refusal('forbidden', `${root} is not one of your repositories.`);
    return found;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }

  /** For a change that no ledger file shows. */
  touch(repository: Repository): void {
    repository.revision++;
    this.#announce();
  }

  /** Reads one repository again, after any reading of it that is under way. */
  read(repository: Repository, reread: Reread): Promise<void> {
    const done = (this.#reads.get(repository) ?? Promise.resolve()).then(async () => {
      if (!(await repository.read(reread))) return;
      repository.judge(this.options.thresholds(), this.roster.sessions, this.options.now());
      this.#announce();
    });
    this.#reads.set(
      repository,
      done.catch(() => undefined),
    );
    return done;
  }

  /** Takes in the list of recent repositories, and reads those that are new. */
  async readList(): Promise<void> {
    const records = new Map(listRecent(this.options.home).map((record) => [record.root, record]));
    for (const root of this.#repositories.keys()) if (!records.has(root)) this.#repositories.delete(root);
    for (const [root, record] of records) {
      const known = this.#repositories.get(root);
      if (known) known.record = record;
      else this.#repositories.set(root, new Repository(record));
    }
    for (const repository of this.repositories) {
      await (this.#reads.get(repository) ?? this.read(repository, { settle: !this.isWatched }));
    }
    this.#announce();
  }

  /** Checks the files of one repository, or of all, against what was read. */
  async refresh(root?: string): Promise<void> {
    if (root === undefined) await this.readList();
    const chosen = root === undefined ? this.repositories : [this.find(root)?.repository ?? []].flat();
    for (const repository of chosen) await this.read(repository, { settle: !this.isWatched });
    if (root === undefined) await this.readBeside();
  }

  /** Reads the agents' sessions and the parked items: all, or the files named. */
  async readBeside(changed?: { sessions: string[]; parked: string[] }): Promise<void> {
    this.roster.read(this.options.now(), changed?.sessions);
    await this.parked.read(changed?.parked);
    this.judge();
  }

  /** For when the clock or the thresholds have moved. It reads no file. */
  judge(): void {
    for (const repository of this.#repositories.values())
      repository.judge(this.options.thresholds(), this.roster.sessions, this.options.now());
    this.#announce();
  }
}
