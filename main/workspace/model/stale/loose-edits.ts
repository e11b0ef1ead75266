// An edit is loose if it belongs to no task.
import { join } from 'node:path';
import type { LooseEdit, Session } from '../../../agents/sessions/session';
import { isInside } from '../../../fs/paths';
import { signatureOf } from '../../../fs/signature';
import { checkoutOf } from '../../../git/checkout';
import { unlessFailed } from '../../../text/refusal';
import type { History } from '../history';
import { rowsOfSlug } from '../row-list';
import type { TaskRow } from '../types';
import { sessionFinder } from './task-sessions';

export type SessionsEdit = LooseEdit & { session: Session };

/** Resolves to the time from which each file's edits are uncommitted. A file with none is left out. */
export type AskGit = (top: string, files: string[], since: number) => Promise<Map<string, number>>;

interface Ledger {
  roots: string[];
  rows: TaskRow[];
  history: History | undefined;
}

/** The loose edits in each of a repository's checkouts, committed or not. */
export function looseEditsIn({ roots, rows, history }: Ledger, sessions: Session[]): Map<string, SessionsEdit[]> {
  const byCheckout = new Map(roots.map((root): [string, SessionsEdit[]] => [root, []]));
  const editors = sessions.filter(({ root = '', looseEdits }) => looseEdits.length > 0 && roots.includes(root));
  if (editors.length === 0) return byCheckout;
  const sessionOf = sessionFinder(sessions, roots);
  // A worktree may lie inside the main checkout.
  const innermostFirst = roots.toSorted((a, b) => b.length - a.length);

  /** Its holder may go on with a task that is blocked or in review, until that is closed. */
  function heldUntil(session: Session, slug: string): number {
    const open = rowsOfSlug(rows, slug);
    if (open.length === 0) return history?.writes.get(slug) ?? 0;
    return open.some((row) => sessionOf(row) === session) ? Infinity : 0;
  }

  for (const session of editors) {
    const held = Object.entries(session.started).map(([slug, from]) => ({ from, until: heldUntil(session, slug) }));
    for (const edit of session.looseEdits) {
      if (held.some(({ from, until }) => from <= edit.at && edit.at <= until)) continue;
      const root = innermostFirst.find((each) => edit.files.some((file) => isInside(each, file)));
      if (root) byCheckout.get(root)?.push({ ...edit, session });
    }
  }
  return byCheckout;
}

/** What git last said of the files that one checkout's loose edits changed. */
export class CommitCheck {
  #stamp = '';
  #uncommittedFrom = new Map<string, number>();
  #asking = Promise.resolve();

  constructor(private readonly root: string) {}

  /** Git is asked only if one of the files, the index or the history has changed since it last was. */
  update(edits: LooseEdit[], askGit: AskGit): Promise<void> {
    this.#asking = this.#asking.then(() => this.#ask(edits, askGit));
    return this.#asking;
  }

  async #ask(edits: LooseEdit[], askGit: AskGit): Promise<void> {
    const checkout = checkoutOf(this.root);
    if (!checkout) return;
    const files = [...new Set(edits.flatMap((edit) => edit.files))].filter((file) => isInside(checkout.top, file));
    const watched = [...files, join(checkout.gitFolder, 'index'), join(checkout.gitFolder, 'logs', 'HEAD')];
    const stamp = watched.map((path) => `${path} ${unlessFailed(() => signatureOf(path)) ?? ''}`).join('\n');
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    const since = Math.min(...edits.map(({ at }) => at));
    // What git cannot tell is not known to be uncommitted, and raises no alarm.
    this.#uncommittedFrom = await askGit(checkout.top, files, since).catch(() => new Map<string, number>());
  }

  /** Outside git the ledger is the only record of work, so its last write stands for a commit. */
  uncommitted<Edit extends LooseEdit>(edits: Edit[], lastWriteAt: number): Edit[] {
    if (edits.length === 0) return edits;
    if (!checkoutOf(this.root)) return edits.filter(({ at }) => at > lastWriteAt);
    return edits.filter(({ at, files }) => files.some((file) => at > (this.#uncommittedFrom.get(file) ?? Infinity)));
  }
}
