// Whether a task can be started, and where.
import { join, relative, resolve } from 'node:path';
import { namesSession, sessionOfTask } from '../../agents/context/own-tasks';
import { liveSession, liveSessions } from '../../agents/sessions/all';
import { checkoutOf } from '../../git/checkout';
import { callersCheckout, workRootOf } from '../../git/workplace';
import { openTaskLedger, type TaskAddress } from '../../ledger/find';
import type { Task } from '../../ledger/format/task';
import { requireTask } from '../../ledger/require-task';
import { sharedLedgerIn } from '../../ledger/shared';
import { assertSlug } from '../../ledger/slug';
import { isInSample } from '../../repos/sample';
import { message } from '../../text/message';
import { refusal } from '../../text/refusal';
import type { Context } from '../define';

export interface Startable {
  slug: string;
  /** Of the ledger that holds the task's file, and of the one that the repository's sessions share. */
  root: string;
  sharedRoot: string;
  /** Where an agent works on it, unless it gets a new worktree. */
  folder: string;
}

function liveHolder(task: Task, sharedRoot: string, { home, now }: Context) {
  const { holder, state } = task;
  if (state === 'todo') return undefined;
  if (holder && liveSession(home, holder.session, now())) return holder;
  if (namesSession(holder)) return undefined;
  const here = liveSessions(home, now()).filter(({ root }) => root === sharedRoot);
  const seen = sessionOfTask(task, here);
  return seen && { host: seen.host, session: seen.id };
}

export function assertStartable(task: Task, sharedRoot: string, context: Context): void {
  const { slug, branch, state } = task;
  const holder = liveHolder(task, sharedRoot, context);
  if (holder) {
    const { host, session } = holder;
    throw refusal('start.held', { slug, holder: message('task.holder', { host, session, branch }) });
  }
  if (state === 'review') throw refusal('start.in-review', { slug });
}

/** Work that was begun goes on where it is. Other work starts in the checkout that the owner stands in. */
function folderFor(task: Task, root: string, input: TaskAddress, { caller, cwd }: Context): string {
  const isBegun = task.state !== 'todo' && task.branch !== undefined;
  const begunIn = isBegun ? workRootOf(root, task) : undefined;
  if (begunIn) return begunIn;
  const ledgers = checkoutOf(root);
  const own = caller === 'panel' ? undefined : callersCheckout(root, [resolve(cwd, input.root ?? '')]);
  return ledgers && own ? join(own.top, relative(ledgers.top, root)) : root;
}

export async function requireStartable(input: TaskAddress & { slug: string }, context: Context): Promise<Startable> {
  const { slug } = input;
  assertSlug(slug);
  const ledger = await openTaskLedger(input, context);
  const { root } = ledger;
  if (isInSample(context.home, root)) throw refusal('sample.no-start');
  const sharedRoot = sharedLedgerIn(root)?.root ?? root;
  const task = requireTask(ledger, { slug });
  assertStartable(task, sharedRoot, context);
  return { slug, root, sharedRoot, folder: folderFor(task, root, input, context) };
}
