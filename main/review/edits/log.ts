// What the hooks saw in one checkout. It holds fingerprints of lines, and never their text.
import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { MEGABYTE } from '../../fs/limits';
import { realPath } from '../../fs/paths';
import { namesIn, readBytes } from '../../fs/read';
import type { Checkout } from '../../git/checkout';
import { DAY_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import { replacePrivate, Store, writePrivate } from '../store/store';

export const EDITS_KEPT_MS = 90 * DAY_MS;

/** A session, and what it was working on. */
export interface Editor {
  session: string;
  /** The root of its ledger. */
  root?: string;
  /** The slugs of its tasks in `doing`, the one last started first. */
  tasks: string[];
  /** It is known from a move of its task, which says nothing of whether it runs hooks. */
  isFromLedger?: true;
}

export interface Edit extends Editor {
  kind: 'edit';
  at: number;
  /** When `before` was read, if that was before the call. */
  announcedAt?: number;
  /** From the top of the checkout. */
  path: string;
  movedFrom?: string;
  /** Where the checkout was, for asking git whether it ignores the file. */
  top: string;
  /** The stored fingerprints of the file's lines. Both are left out where what the call did to them is not known. */
  before?: string;
  after?: string;
}

/** A session took a task up. What it had edited for no task, from the time `reach` on, belongs to that one. */
export interface TakingUp extends Editor {
  kind: 'taking-up';
  at: number;
  reach: number;
}

export type Entry = Edit | TakingUp;

/** `at` is when it last did something that could change files. */
export type Presence = Editor & { at: number };

const dayFileOf = (time: number) => `${new Date(Math.max(time, 0)).toISOString().slice(0, 10)}.jsonl`;
const textOf = (path: string) => unlessFailed(() => readBytes(path, 64 * MEGABYTE)?.toString()) ?? '';

/** A line that was cut short costs one entry. */
export function entriesIn(dayFile: string): Entry[] {
  const lines = textOf(dayFile).split('\n').filter(Boolean);
  const entries = lines.map((line) => unlessFailed(() => JSON.parse(line) as Entry | null));
  return entries.filter((entry): entry is Entry => Array.isArray(entry?.tasks));
}

export const checkoutsFolder = (store: Store): string => join(store.folder, 'checkouts');

/** Hooks run side by side and never wait, so they append, to a file for each day, and take no lock. */
export class EditLog {
  constructor(
    readonly store: Store,
    readonly folder: string,
  ) {}

  /** A worktree's git folder outlasts a move of the worktree. */
  static of(home: string, checkout: Checkout): EditLog {
    const store = Store.of(home, checkout);
    return new EditLog(store, join(checkoutsFolder(store), fingerprint(realPath(checkout.gitFolder))));
  }

  get daysFolder(): string {
    return join(this.folder, 'days');
  }

  get presenceFolder(): string {
    return join(this.folder, 'present');
  }

  /** For calls that have been announced and have not ended. */
  get pendingFolder(): string {
    return join(this.folder, 'pending');
  }

  append(entry: Entry): void {
    // The line break comes first, so that an entry which was cut short does not spoil the next.
    writePrivate(join(this.daysFolder, dayFileOf(entry.at)), `\n${JSON.stringify(entry)}`, 'a');
  }

  /** Oldest first. */
  entriesSince(time: number): Entry[] {
    const days = namesIn(this.daysFolder).filter((name) => name >= dayFileOf(time));
    return days.sort().flatMap((name) => entriesIn(join(this.daysFolder, name)).filter(({ at }) => at >= time));
  }

  /** This comes with most tool calls, so it only moves a file's time. */
  notePresence(editor: Editor, at: number): void {
    const text = JSON.stringify(editor);
    const path = join(this.presenceFolder, fingerprint(text));
    if (!statSync(path, { throwIfNoEntry: false })?.size) replacePrivate(path, text);
    utimesSync(path, new Date(at), new Date(at));
  }

  /** A record that cannot be read stands for a session that is not known. */
  presenceSince(time: number): Presence[] {
    const names = namesIn(this.presenceFolder).filter((name) => !name.endsWith('.tmp'));
    return names.flatMap((name) => {
      const path = join(this.presenceFolder, name);
      const at = Math.round(statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -1);
      if (at < time) return [];
      return { session: '', tasks: [], ...unlessFailed(() => JSON.parse(textOf(path)) as Partial<Editor>), at };
    });
  }
}
