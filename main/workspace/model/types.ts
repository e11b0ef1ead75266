import type { LandingChoice } from '../../git/landing-requests';
import type { Standing } from '../../ledger/dependencies';
import type { Holder } from '../../ledger/format/holder';
import type { Feedback } from '../../ledger/format/progress';
import type { Tally } from '../../ledger/format/task';
import type { Priority } from '../../ledger/priority';
import type { Problem } from '../../ledger/problem';
import type { Counts, State } from '../../ledger/states';
import type { RoundSummary } from '../../review/types';
import type { Message } from '../../text/message';

/** A time known from the ledger. One that is not exact is the start of a day, and may be up to a day later. */
export interface Moment {
  at: number;
  isExact: boolean;
}

/** Where a task is. */
export interface TaskAddress {
  /** The checkout that holds its file, and that an action writes to. */
  root: string;
  /** The listed repository. It differs from `root` for a task from a linked worktree. */
  repo: string;
  slug: string;
}

export interface Related {
  slug: string;
  label: string;
  standing: Standing;
  state?: State;
}

export interface TaskRow extends TaskAddress {
  label: string;
  state: State;
  priority: Priority;
  /** The branch that it is worked on, or that of the worktree whose copy holds it. */
  branch?: string;
  holder?: Holder & { hostName: string; isAnonymous: boolean };
  /** When it entered its state, and when it was last written to. */
  since?: Moment;
  active?: Moment;
  progress?: string;
  blocker?: string;
  dependsOn: string[];
  /** Where it was imported from, as `sourceKey` writes it. */
  source?: string;
  /** For a blocked task: the predecessors that are not completed. */
  waitsFor: Related[];
  /** Blocked on the owner, whatever else it waits for. */
  needsOwner: boolean;
  subtasks: Tally;
  criteria: Tally;
  /** For a task in review whose round is kept on this machine. */
  round?: RoundSummary;
  feedback?: Feedback;
  feedbackAt?: number;
  /** For a task in review: what `accept` must be given. */
  version?: string;
  /** Why its file cannot be trusted, in English and as a message. */
  fault?: string;
  reason?: Message;
}

export type StaleReason = 'behind' | 'stalled';

/** One stalled task, or one checkout that is behind. */
export interface Stale {
  /** Names it within its repository, for snoozing or dismissing it. */
  id: string;
  reason: StaleReason;
  /** The listed repository. */
  root: string;
  checkout: string;
  branch?: string;
  /** Stalled: when the task was last active. Behind: the first of the edits. */
  since: number;
  task?: TaskAddress & { label: string };
  edits?: number;
  lastEditAt?: number;
  /** The session that was on the task, or that made the last of the edits, if it can be nudged or resumed. */
  agent?: { id: string; isOpen: boolean };
}

export type RepoStatus = 'ready' | 'no-ledger' | 'missing' | 'unreadable';

export interface RepoSummary {
  root: string;
  name: string;
  isSample: boolean;
  branch?: string;
  status: RepoStatus;
  /** Why it is unreadable, in English and as a message. */
  error?: string;
  reason?: Message;
  pinned: boolean;
  muted: boolean;
  /** Only while the snooze lasts. */
  snoozedUntil?: number;
  counts: Counts;
  needsOwner: number;
  /** What Accept asks of the agent. */
  land?: LandingChoice;
  problemCount: number;
  stale: StaleReason[];
  /** Grows whenever anything in the repository's ledgers may have changed. */
  revision: number;
}

export interface RepoProblem extends Problem {
  /** The checkout, and its ledger folder. */
  root: string;
  folder: string;
}

/** All that the panel shows of a repository besides its rows. It stays small in a ledger of any size. */
export interface RepoOverview {
  root: string;
  revision: number;
  firstProblem?: RepoProblem;
  /** The first of each, and how many are stale in all. */
  stale: Stale[];
  snoozed: (Stale & { until: number })[];
  staleCount: number;
  worktrees: { root: string; branch?: string }[];
  next?: { text: string; at?: number };
  lastWriteAt?: number;
}

export interface RepoView extends RepoOverview {
  /** By slug. */
  tasks: TaskRow[];
}

/** For each slug that has changed, all the rows that it now has. A closed task has none. */
export type RowPatch = { slug: string; rows: TaskRow[] }[];

/** How a repository's view has changed since the revision `from`. */
export interface RepoChange {
  from: number;
  overview: RepoOverview;
  /** `refetch` asks whoever holds the rows to fetch them again. */
  patch: RowPatch | 'refetch';
}

export type Named<T> = T & { name: string };
