import { EventEmitter } from 'node:events';
import { refusal } from '../../text/refusal';
import { ParkedStore } from '../../parked/store';
import { namesAmong } from '../../repos/names';
import { listRecent } from '../../repos/recent';
import { withTask } from './agent-task';
import type { Changed } from './changed';
import type { CheckoutState } from './checkout-state';
import { MessageList, type MessageRow } from './messages';
import { parkedCounts } from './parked-rows';
import { type Reread, Repository } from './repository';
import { type Agent, Roster } from './roster';
import type { SourceList } from './source-list';
import type { AskGit, Occasion } from './stale/loose-edits';
import type { Circumstances, Thresholds } from './stale/staleness';

export interface WorkspaceOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  now: () => number;
  thresholds: () => Thresholds;
  /** For the app, which runs git on another thread. */
  askGit?: AskGit;
}

const askGitHere: AskGit = async (...question) => {
  const { uncommittedSince } = await import('../../git/uncommitted-since');
  return uncommittedSince(...question);
};

/** What a workspace announces. Each listener takes only the events that it needs. */
export interface WorkspaceEvents {
  /** A repository has gone to its next revision. `slugs` are those whose rows are new. */
  changed: [repository: Repository, slugs: string[]];
  /** A reading has ended, whether or not it found a change. */
  read: [repository: Repository];
  /** The list of repositories, or what the owner has set for one. */
  list: [];
  /** The time at which a repository next goes stale may have moved. */
  staleness: [];
  /** The agents' sessions, or the owner's messages to them. */
  agents: [];
  parked: [];
  /** Other tools' plans and trackers, or which of them are tracked or dismissed. */
  sources: [];
}

/** Every recent repository, as last read. `watchWorkspace` keeps it current. */
export class Workspace {
  readonly #repositories = new Map<string, Repository>();
  readonly #reads = new WeakMap<Repository, Promise<void>>();
  readonly #events = new EventEmitter();
  /** While something is watching, it is trusted to come back for a checkout that is unsettled. */
  isWatched = false;
  /** The name to show for a repository or any other folder. */
  nameOf: (root: string) => string;

  /** Until both are read, a task would look stalled under an agent that is at work. */
  readonly #unread = new Set(['sessions', 'messages']);
  #counted: { stamp: string; counts: Record<string, number> } | undefined;
  #queueAndScanChanges = 0;
  readonly roster: Roster;
  readonly parked: ParkedStore;
  readonly #messages: MessageList;

  constructor(readonly options: WorkspaceOptions) {
    this.roster = new Roster(options.home, options.now);
    this.#messages = new MessageList(options.home);
    this.parked = new ParkedStore(options.env, options.home);
    this.nameOf = namesAmong([], options.home);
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
    return this.roster.agents(this.options.now(), isUnderWay).map((agent) => {
      const repository = this.find(agent.root)?.repository;
      return repository ? withTask({ ...agent, repo: repository.root, repoName: repository.name }, repository) : agent;
    });
  }

  /** Those on their way and the latest delivered, oldest first, each in its state as of now. */
  get messages(): MessageRow[] {
    return this.#messages.rows(this.roster.sessions, this.options.now(), this.nameOf);
  }

  /** Grows when the items change, or their queue, or the outcome of the last scan. */
  get parkedRevision(): number {
    return this.parked.revision + this.#queueAndScanChanges;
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
    if (!found) throw refusal('workspace.not-listed', { root });
    return found;
  }

  /** Returns the way to stop listening. */
  on<Name extends keyof WorkspaceEvents>(name: Name, listener: (...given: WorkspaceEvents[Name]) => void): () => void {
    this.#events.on(name, listener);
    return () => this.#events.off(name, listener);
  }

  #emit<Name extends keyof WorkspaceEvents>(name: Name, ...given: WorkspaceEvents[Name]): void {
    this.#events.emit(name, ...given);
  }

  /** Also for a change that no ledger file shows. */
  announceChange(repository: Repository, slugs: string[] = []): void {
    repository.revision++;
    this.#emit('changed', repository, slugs);
  }

  /** Reads one repository again, after any reading of it that is under way. */
  read(repository: Repository, reread: Reread): Promise<void> {
    const done = (this.#reads.get(repository) ?? Promise.resolve()).then(async () => {
      const slugs = await repository.read(reread);
      if (slugs !== 'unchanged') {
        this.#updateStalenessOf(repository);
        this.announceChange(repository, slugs);
      }
      this.#emit('read', repository);
      // A commit changes no ledger file.
      if (this.isWatched) void this.checkCommits([repository]);
    });
    this.#reads.set(
      repository,
      done.catch(() => undefined),
    );
    return done;
  }

  #readFully(repository: Repository): Promise<void> {
    return this.read(repository, { changed: 'everything', depth: this.isWatched ? 'checked' : 'settled' });
  }

  /** Takes in the list of recent repositories, and reads those that are new. */
  async readList(): Promise<void> {
    const records = new Map(listRecent(this.options.home).map((record) => [record.root, record]));
    for (const root of this.#repositories.keys()) if (!records.has(root)) this.#repositories.delete(root);
    for (const [root, record] of records) {
      const known = this.#repositories.get(root);
      if (known) known.record = record;
      else this.#repositories.set(root, new Repository(record, this.options.home));
    }
    this.nameOf = namesAmong([...records.keys()], this.options.home);
    for (const repository of this.#repositories.values()) repository.name = this.nameOf(repository.root);
    for (const repository of this.repositories) {
      await (this.#reads.get(repository) ?? this.#readFully(repository));
    }
    this.updateStaleness();
    this.#emit('list');
  }

  /** Checks every file against what was read, for whatever no watcher has reported. */
  async refresh(): Promise<void> {
    await this.readList();
    for (const repository of this.repositories) await this.#readFully(repository);
    this.readSessions('everything');
    this.readMessages();
    await this.readParked('everything');
    await this.checkCommits();
  }

  /** Takes in a write of our own without waiting for the watcher. `paths` are from the ledger's folder. */
  async readWritten(root: string, paths: string[]): Promise<void> {
    const found = this.find(root);
    if (!found) return;
    const folder = found.checkout.reading?.folderName;
    const written = folder ? new Set(paths.map((path) => `${folder}/${path}`)) : 'everything';
    // A watcher comes back for the deeper reading.
    await this.read(found.repository, {
      changed: new Map([[root, written]]),
      depth: this.isWatched ? 'tasks' : 'settled',
    });
  }

  /** `changed` holds file names. An agent's edits can put only its own repository behind. */
  readSessions(changed: Changed): void {
    let repositories = this.repositories;
    if (changed === 'everything') {
      this.#unread.delete('sessions');
      this.roster.readAll(this.options.now());
    } else {
      const roots = [...this.roster.readFiles(changed)];
      repositories = [...new Set(roots.flatMap((root) => this.find(root)?.repository ?? []))];
    }
    this.updateStaleness(repositories);
    if (this.isWatched) void this.checkCommits(repositories, changed === 'everything' ? 'other' : 'agent-step');
    this.#emit('agents');
  }

  readMessages(): void {
    this.#unread.delete('messages');
    this.#messages.read();
    this.updateStaleness();
    this.#emit('agents');
  }

  /** `changed` holds file names. */
  async readParked(changed: Changed): Promise<void> {
    await this.parked.read(changed === 'everything' ? undefined : [...changed]);
    this.#emit('parked');
  }

  setSources(repository: Repository, list: SourceList): void {
    repository.sourceList = list;
    repository.sourceRevision++;
    this.#emit('sources');
  }

  /** Neither is kept here, so there is nothing to read: whoever shows them asks again. */
  announceQueueOrScan(): void {
    this.#queueAndScanChanges++;
    this.#emit('parked');
  }

  get #circumstances(): Circumstances {
    const { thresholds, now } = this.options;
    return { thresholds: thresholds(), sessions: this.roster.sessions, messages: () => this.messages, now: now() };
  }

  #updateStalenessOf(repository: Repository): boolean {
    return this.#unread.size === 0 && repository.updateStaleness(this.#circumstances);
  }

  /** Takes in which of the edits that belong to no task have been committed or undone. */
  async checkCommits(repositories = this.repositories, occasion: Occasion = 'other'): Promise<void> {
    for (const repository of repositories) {
      const mayDiffer = await repository.checkCommits(this.#circumstances, this.options.askGit ?? askGitHere, occasion);
      if (mayDiffer) this.updateStaleness([repository]);
    }
  }

  /** For when the clock, the thresholds or the agents' edits have moved. */
  updateStaleness(repositories: Iterable<Repository> = this.#repositories.values()): void {
    for (const repository of repositories) {
      if (this.#updateStalenessOf(repository)) this.announceChange(repository);
    }
    this.#emit('staleness');
  }
}
