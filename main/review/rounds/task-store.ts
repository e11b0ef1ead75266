// What Ledgerbar's home keeps of one task: how its checkout was at the start, and its rounds.
import { rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { MEGABYTE } from '../../fs/limits';
import { namesIn, readText } from '../../fs/read';
import { type Checkout, checkoutOf } from '../../git/checkout';
import { DAY_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import type { Entry } from '../changes/entry';
import type { Pair, Version } from '../changes/version';
import { replacePrivate, Store, writePrivate } from '../store/store';
import type { Check, Commit, FileChange, RoundSummary } from '../types';

/** A task that is open may have been closed by a program that did not tell us, so that too has an end. */
export const KEPT_MS = { closed: 90 * DAY_MS, open: 365 * DAY_MS };

export interface Start {
  at: number;
  /** Undefined where the repository had no commit. */
  commit: string | undefined;
  worktree: string | undefined;
  uncommitted: Pair[];
  /** The task went straight to review, so its work began at some unknown time before. */
  isAtSubmission?: boolean;
}

/** A task's changes at one time. */
export interface Snapshot {
  at: number;
  head: string | undefined;
  digest: string;
  isAttributed: boolean;
  entries: Entry[];
  commits: Commit[];
  checks: Check[];
}

export interface Round extends Snapshot {
  number: number;
}

/** The round that a task was last submitted with, without its lines. */
export interface PinnedRound {
  summary: RoundSummary;
  /** Those that are shown open: `own`, `shared` and `unknown`. */
  files: FileChange[];
  checks: Check[];
}

type RoundName = 'latest' | 'reviewed';
type Name = RoundName | 'start' | 'pinned';
const WITH_CONTENTS = ['start', 'latest', 'reviewed'] as const;

/** These files are written whole and only by us, so one that parses has the shape that it was given. */
export function readRecord(path: string, revive?: (key: string, value: unknown) => unknown): unknown {
  return unlessFailed(() => JSON.parse(readText(path, 256 * MEGABYTE) ?? '', revive) as unknown);
}

const expiryIn = (folder: string) => Number(readRecord(join(folder, 'until')) ?? Infinity);

/** A file in it is written whenever a round is pinned, so that the app watches one folder and not one for each task. */
export const pinningSignalFolder = (home: string): string => join(home, 'pinned');

export class TaskStore {
  readonly #store: Store;
  readonly #key: string;
  readonly folder: string;

  /** `checkout` holds the ledger at `root`. */
  constructor(
    private readonly home: string,
    checkout: Checkout,
    root: string,
    slug: string,
  ) {
    this.#store = Store.of(home, checkout);
    this.#key = `${relative(checkout.top, root)}/${slug}`;
    this.folder = join(this.#store.folder, 'tasks', fingerprint(this.#key));
  }

  start(): Start | undefined {
    return this.#read('start') as Start | undefined;
  }

  round(name: RoundName): Round | undefined {
    return this.#read(name) as Round | undefined;
  }

  pinned(): PinnedRound | undefined {
    return readRecord(this.#path('pinned')) as PinnedRound | undefined;
  }

  /** 0 before the first round. */
  lastRoundNumber(): number {
    return this.pinned()?.summary.round ?? this.round('latest')?.number ?? 0;
  }

  writeStart(start: Start): void {
    this.#write('start', { ...start, uncommitted: start.uncommitted.map((pair) => this.#stored(pair)) });
  }

  writeRound(name: RoundName, round: Round): void {
    const entries = round.entries.map((entry) => ({ ...entry, pair: this.#stored(entry.pair) }));
    this.#write(name, { ...round, entries });
  }

  /** The owner has read this round, and sent it back. */
  markReviewed(round: Round, now: number): void {
    this.writeRound('reviewed', round);
    this.keep('open', now);
  }

  writePinned(pinned: PinnedRound): void {
    this.#write('pinned', pinned);
    writePrivate(join(pinningSignalFolder(this.home), 'latest'), pinned.summary.digest);
  }

  remove(name: Name): void {
    rmSync(this.#path(name), { force: true });
  }

  /** Says how long all of it is needed, and keeps its contents from being pruned until then. */
  keep(state: keyof typeof KEPT_MS, now: number): void {
    if (namesIn(this.folder).length === 0) return;
    const until = now + KEPT_MS[state];
    const texts = WITH_CONTENTS.map((name) => unlessFailed(() => readText(this.#path(name), 256 * MEGABYTE)) ?? '');
    const hashes = [...texts.join().matchAll(/\{"stored":"(\w+)"\}/g)].map(([, hash = '']) => hash);
    this.#store.hold(this.#key, { hashes: [...new Set(hashes)], until });
    replacePrivate(join(this.folder, 'until'), String(until));
  }

  hasExpired(now: number): boolean {
    return expiryIn(this.folder) < now;
  }

  forget(): void {
    rmSync(this.folder, { recursive: true, force: true });
    this.#store.release(this.#key);
  }

  /** Of any task in the repository. Their holds end at the same time. */
  removeExpired(now: number): void {
    const all = dirname(this.folder);
    for (const folder of namesIn(all).map((name) => join(all, name))) {
      if (expiryIn(folder) < now) rmSync(folder, { recursive: true, force: true });
    }
  }

  #path(name: Name): string {
    return join(this.folder, `${name}.json`);
  }

  /** Each content goes to the store, and its hash takes its place. */
  #stored(pair: Pair) {
    const storedSide = (side: Version | undefined) =>
      side && { ...side, content: side.content && { stored: this.#store.put(side.content) } };
    return { ...pair, before: storedSide(pair.before), after: storedSide(pair.after) };
  }

  #write(name: Name, record: object): void {
    replacePrivate(this.#path(name), JSON.stringify(record));
  }

  #read(name: Name): unknown {
    return readRecord(this.#path(name), (key, value) => {
      const { stored } = key === 'content' ? (value as { stored?: string }) : {};
      return stored === undefined ? value : this.#store.get(stored);
    });
  }
}

/** For a task in review, or one that was closed from there. It runs no git, and reads one small file. */
export function pinnedRound(home: string, root: string, slug: string): PinnedRound | undefined {
  const checkout = checkoutOf(root);
  return checkout && new TaskStore(home, checkout, root, slug).pinned();
}
