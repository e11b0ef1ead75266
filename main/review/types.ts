// What a review consists of, as the panel and the command line get it.

/** See "Whose change is whose" in docs/review.md. */
export type Whose = 'own' | 'shared' | 'unknown' | 'other' | 'earlier';

export interface OtherTask {
  slug: string;
  label: string;
}

export interface Size {
  added: number;
  removed: number;
}

export interface FileChange {
  /** From the top of the checkout. */
  path: string;
  renamedFrom?: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  whose: Whose;
  /** The other tasks that edited it. */
  others: OtherTask[];
  content: 'text' | 'image' | 'binary' | 'link' | 'submodule' | 'lfs' | 'too-large' | 'unreadable';
  /** Only where the mode changed, as git writes it: `100755`. */
  modes?: { before: string; after: string };
  /** A lock file, or one that a program writes. */
  isGenerated: boolean;
  /** A partial clone has not fetched one of its sides, which is why it is `unreadable`. */
  isNotFetched?: true;
  /** Only for text. */
  size?: Size;
  /** For a shared file: its size without the other tasks' lines. */
  ownSize?: Size;
  /** Differs whenever either side of the file does. */
  digest: string;
}

/** A test, lint, type or build command that the task's session ran. */
export interface Check {
  /** As it was typed, less what looks like a secret. It is for the owner's eyes, and stays out of the ledger. */
  command: string;
  /** Without its settings and arguments, such as `npm test …`. */
  name: string;
  kind: 'test' | 'lint' | 'types' | 'build';
  outcome: 'passed' | 'failed' | 'unknown';
  /** Files were edited after it began. */
  editedSince: boolean;
  at: number;
}

export interface Commit {
  hash: string;
  subject: string;
  author: string;
  at: number;
}

/** All of a task's changes, or those since the owner last reviewed it. */
export type Scope = 'whole' | 'since-review';

export interface Changes {
  kind: 'changes';
  scope: Scope;
  /** How often the task has been submitted. Zero before the first time. */
  round: number;
  /** The round that the owner last sent back, if it is still kept. Without one, the scope is always `whole`. */
  reviewedRound?: number;
  /** Names the whole of the task's changes as they were read. Accept is given this, and refuses if they have moved. */
  digest: string;
  /** The checkout's files, a round that was kept, or what was committed to the task's branch. */
  source: 'checkout' | 'round' | 'branch';
  /** The task's files are no longer as it submitted them. */
  hasMovedSinceSubmission: boolean;
  /** The task is in review, and its changes are in the default branch already. */
  hasLanded: boolean;
  /** False where no hooks ran, or the work was done on another machine. */
  isAttributed: boolean;
  files: FileChange[];
  /** Of the files that are shown open: `own`, `shared` and `unknown`. */
  size: Size;
  commits: Commit[];
  /** The latest run of each command, the newest last. */
  checks: Check[];
}

export type Review = Changes | { kind: 'no-repository' | 'no-git' | 'no-checkout' };

/** Who wrote a line that was added, or removed one that is gone. */
export type Author = { whose: 'own' | 'unknown' | 'earlier' } | { whose: 'other'; task: OtherTask };

export type DiffRow =
  | { kind: 'same'; text: string; before: number; after: number }
  | { kind: 'removed'; text: string; before: number; author: Author }
  | { kind: 'added'; text: string; after: number; author: Author };

export type FileDiff = { path: string; digest: string } & (
  | {
      kind: 'text';
      /** The changed lines, each run with the unchanged lines around it that were asked for. */
      hunks: DiffRow[][];
      /** How many lines the file has now. */
      length: number;
      /** A change that the lines do not show. */
      remark?: 'line-ends' | 'final-newline';
    }
  /** Each side is a `data:` URL. */
  | { kind: 'image'; before?: string; after?: string }
  /** Each side in a few words, such as a submodule's commit or a file's size. */
  | { kind: 'named'; before?: string; after?: string }
);

/** What a row says of a task in review. It comes from the pinned round, and runs no git. */
export interface RoundSummary {
  round: number;
  /** For Accept, so that a round that is handed in meanwhile is not taken for this one. */
  digest: string;
  size: Size;
  fileCount: number;
  /** The one that matters most: a failed check, or else the latest. */
  check?: Check;
}
