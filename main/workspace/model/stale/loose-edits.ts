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

/** Why the edits are looked at. After an agent's step, its own files can wait for the end of its turn. */
export type Occasion = 'agent-step' | 'other';

/** What git last said of the files that one checkout's loose edits changed. */
export class CommitCheck {
  #signatures = new Map<string, string>();
  #uncommittedFrom = new Map<string, number>();
  #asking = Promise.resolve();

  constructor(private readonly root: string) {}

  /** Git is asked only if one of the files, the index or the history has changed since it last was. */
  update(edits: SessionsEdit[], askGit: AskGit, occasion: Occasion): Promise<void> {
    this.#asking = this.#asking.then(() => this.#ask(edits, askGit, occasion));
    return this.#asking;
  }

  /** The uncommitted files that an agent is still at work on. To ask after each edit would keep git running. */
  #filesInHand(edits: SessionsEdit[]): Set<string> {
    const files = edits.filter(({ session }) => session.status === 'working').flatMap((edit) => edit.files);
    return new Set(files.filter((file) => this.#uncommittedFrom.has(file)));
  }

  async #ask(edits: SessionsEdit[], askGit: AskGit, occasion: Occasion): Promise<void> {
    const checkout = checkoutOf(this.root);
    if (!checkout) return;
    const files = [...new Set(edits.flatMap((edit) => edit.files))].filter((file) => isInside(checkout.top, file));
    const watched = [...files, join(checkout.gitFolder, 'index'), join(checkout.gitFolder, 'logs', 'HEAD')];
    const signatures = new Map(watched.map((path) => [path, unlessFailed(() => signatureOf(path)) ?? '']));
    const inHand = occasion === 'agent-step' ? this.#filesInHand(edits) : undefined;
    if (watched.every((path) => inHand?.has(path) || signatures.get(path) === this.#signatures.get(path))) return;
    this.#signatures = signatures;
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
