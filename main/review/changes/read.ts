// A task's changes as they are now: from its checkout, or else from its branch or its last round.
import { join, relative } from 'node:path';
import { realPath } from '../../fs/paths';
import { branchOf, type Checkout, checkoutOf } from '../../git/checkout';
import { type Git, openGit } from '../../git/runner';
import { workplaceOf, workRootOf } from '../../git/workplace';
import type { TaskHead } from '../../ledger/format/head';
import { unlessFailed } from '../../text/refusal';
import { checksOf } from '../checks/of-task';
import { type AttributedTask, Attribution } from '../edits/attribution';
import type { Round, Snapshot, Start } from '../rounds/task-store';
import type { Changes, Review } from '../types';
import { attributeFiles, discardedFiles } from './attribute';
import { compareBranch, compareCheckout, type Subject } from './compare';
import { isUnderReview } from '../under-review';
import { digestOf } from './entry';
import { commitNamed } from './objects';
import { pathFromTop, type ReviewedTask } from './task';

export interface Reading extends Snapshot {
  source: Changes['source'];
  /** A round has none: it keeps its authors. */
  attribution?: Attribution;
}

export type NoReading = Exclude<Review, Changes>['kind'];

/** Git in the checkout where a task is worked on, or in the ledger's once that one is gone. */
export async function openWorkplace({ ledger, ledgersCheckout, task }: ReviewedTask) {
  const workRoot = workRootOf(ledger.root, task);
  const root = workRoot ?? ledger.root;
  const checkout = checkoutOf(root) ?? ledgersCheckout;
  const git = await openGit(checkout.top);
  const ledgerFolders = [
    pathFromTop(checkout, join(root, relative(ledger.root, ledger.folder))),
    pathFromTop(ledgersCheckout, realPath(ledger.folder)),
  ];
  const subject = git && { git, top: realPath(checkout.top), ledgerFolders, branch: branchOf(checkout) };
  return subject && { subject, checkout, isGone: workRoot === undefined };
}

/** The last commit of a task's branch. A task that was worked on with a detached HEAD has a commit in its place. */
async function tipOf(git: Git, branch: string | undefined): Promise<string | undefined> {
  if (branch === undefined) return undefined;
  const tip = await commitNamed(git, `refs/heads/${branch}`);
  return tip ?? (/^[0-9a-f]{7}$/.test(branch) ? commitNamed(git, branch) : undefined);
}

/** After handing a task in, its agent may switch the checkout to a branch that does not have that work. */
async function tipLeftBehind(git: Git, checkout: Checkout, { task }: ReviewedTask): Promise<string | undefined> {
  if (task.state !== 'review' || branchOf(checkout) === task.branch) return undefined;
  const tip = await tipOf(git, task.branch);
  return tip && !(await git(['merge-base', '--is-ancestor', tip, 'HEAD'])).ok ? tip : undefined;
}

/** What was noted at the start counts only while the task's file agrees with it. */
function startOf({ kept, task }: ReviewedTask): Start | undefined {
  const start = kept.start();
  return start?.commit === undefined || start.commit === task.startCommit ? start : undefined;
}

function startingPoint({ task }: ReviewedTask, start: Start | undefined): Subject['start'] {
  if (start && start.commit === undefined) return 'nothing';
  return task.startCommit ? { commit: task.startCommit } : 'head';
}

type Heads = () => Map<string, TaskHead>;

/** This opens every task file, and an open review is read again each second, so it waits until something asks. */
function headsOnDemand({ ledger }: ReviewedTask): Heads {
  let heads: Map<string, TaskHead> | undefined;
  return () => {
    heads ??= ledger.heads();
    return heads;
  };
}

function attributionFor(
  { home, now, ledger, task }: ReviewedTask,
  heads: Heads,
  checkout: Checkout,
  start: Pick<AttributedTask, 'startedAt' | 'isStartSeen'>,
) {
  const { slug, holder, branch } = task;
  const labelOf = (other: string) => (heads().get(other) ?? unlessFailed(() => ledger.archive(other)))?.label ?? other;
  const isCompany = (other: TaskHead) =>
    other.slug !== slug &&
    other.branch === branch &&
    (other.state === 'doing' || (other.state === 'blocked' && other.holder !== undefined));
  const hasCompany = () => [...heads().values()].some(isCompany);
  const attributed = { slug, root: ledger.root, holder: holder?.session, ...start };
  return new Attribution({ home, now, checkout, task: attributed, labelOf, hasCompany });
}

/** Work that is merged from another task's branch is reviewed with that task. */
function isOtherTasksBranch({ ledger, task }: ReviewedTask, heads: Heads, name: string): boolean {
  if (name === task.branch) return false;
  if ([...heads().values()].some(({ branch }) => branch === name)) return true;
  return ledger.slugs('archived').some((slug) => unlessFailed(() => ledger.archive(slug))?.branch === name);
}

const fromRound = (round: Round | undefined): Reading | NoReading =>
  round ? { ...round, source: 'round' } : 'no-checkout';

export async function readChanges(reviewed: ReviewedTask): Promise<Reading | NoReading> {
  const { task, kept, home, now, ledger } = reviewed;
  if (reviewed.isClosed) return fromRound(kept.hasExpired(now) ? undefined : kept.round('latest'));
  const workplace = await openWorkplace(reviewed);
  if (!workplace) return 'no-git';
  const { checkout, isGone } = workplace;
  const { git, top } = workplace.subject;
  const tip = await (isGone ? tipOf(git, task.branch) : tipLeftBehind(git, checkout, reviewed));
  const start = startOf(reviewed);
  const subject = { ...workplace.subject, start: startingPoint(reviewed, start) };
  if (isGone || tip) {
    // A round also has the work that was never committed, so it stands unless the branch has moved on from it.
    const round = kept.round('latest');
    if (!tip || subject.start === 'head' || round?.head === tip) return fromRound(round);
  }

  const heads = headsOnDemand(reviewed);
  const isStartedHere = !tip && start !== undefined && start.worktree === workplaceOf(checkout).worktree;
  const { head, pairs, commits } = await (tip
    ? compareBranch({ ...subject, branch: task.branch, reflog: 'none' }, tip)
    : compareCheckout({
        ...subject,
        reflog: isStartedHere ? 'whole' : 'partial',
        isOtherTasksBranch: (name) => isOtherTasksBranch(reviewed, heads, name),
      }));
  const attribution = attributionFor(reviewed, heads, checkout, {
    startedAt: start?.at,
    isStartSeen: isStartedHere && !start.isAtSubmission,
  });
  const uncommitted = new Map((isStartedHere ? start.uncommitted : []).map((pair) => [pair.path, pair]));
  const setting = { attribution, uncommitted, startedAt: start?.at };
  const entries = attributeFiles(pairs, discardedFiles(top, pairs, setting), setting);
  const files = entries.map(({ file }) => file);
  const checked = { home, now, root: ledger.root, slug: task.slug, session: task.holder?.session };
  const ownPaths = tip ? [] : files.filter(isUnderReview).map(({ path }) => join(top, path));
  return {
    source: tip ? 'branch' : 'checkout',
    at: now,
    head,
    digest: digestOf(files),
    isAttributed: attribution.isAttributed,
    entries,
    commits,
    checks: unlessFailed(() => checksOf(checked, ownPaths)) ?? [],
    attribution,
  };
}
