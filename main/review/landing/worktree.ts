// Whether the worktree of landed work can go without losing anything, and its removal.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isLive } from '../../agents/sessions/all';
import { readSession, sessionsFolder } from '../../agents/sessions/journal';
import { isInside, realPath } from '../../fs/paths';
import { namesIn } from '../../fs/read';
import { type Checkout, checkoutOf, linkedWorktrees } from '../../git/checkout';
import { fieldsOf, type Git, openGit, outputOf } from '../../git/runner';
import { workplaceOf, workRootOf } from '../../git/workplace';
import { JoinedLedger } from '../../ledger/joined';
import { sharedLedgerIn } from '../../ledger/shared';
import { showTask } from '../../ledger/show';
import { listRecent } from '../../repos/recent';
import { refusal } from '../../text/refusal';
import type { WorktreeUse } from '../../text/messages/landing';
import { isAwaited, type Landing, readLandings } from './records';

/** Deleting a large folder of packages takes a while, and half a worktree is of no use to anybody. */
const REMOVAL_MS = 10 * 60_000;

/** What git keeps of an operation that is under way. It goes with the worktree, as do the edits that it has stashed. */
const UNFINISHED = ['rebase-merge', 'rebase-apply', 'sequencer', 'MERGE_HEAD', 'MERGE_AUTOSTASH', 'BISECT_LOG'];

export interface Removable {
  path: string;
  /** What git ignores in it, and would be deleted with it. A folder ends in `/`. */
  ignored: string[];
}

/** The linked worktree that the work was done in, while it exists. */
export function worktreeOf({ root, worktree }: Landing): Checkout | undefined {
  const ledgers = worktree === undefined ? undefined : checkoutOf(root);
  return ledgers && linkedWorktrees(ledgers.commonFolder).find((each) => workplaceOf(each).worktree === worktree);
}

function useByTasks({ top, commonFolder }: Checkout, landing: Landing, home: string): WorktreeUse | undefined {
  // A repository can have a ledger in each of several folders.
  const listed = listRecent(home).map(({ root }) => root);
  const roots = [landing.root, ...listed.filter((root) => checkoutOf(root)?.commonFolder === commonFolder)];
  for (const shared of [...new Set(roots)].flatMap((root) => sharedLedgerIn(root) ?? [])) {
    if (isInside(top, shared.root)) return 'ledger';
    const ledger = new JoinedLedger(shared, undefined);
    for (const { slug, branch } of ledger.heads().values()) {
      const place = ledger.placeOf(slug);
      const workRoot = branch === undefined ? undefined : workRootOf(place.root, showTask(place, slug).task);
      if (isInside(top, place.root) || (workRoot !== undefined && isInside(top, workRoot))) return 'task';
    }
  }
  return undefined;
}

/** A script that ran a command there is no session to wait for: it never reports its end. */
function hasLiveSession(top: string, home: string, now: number): boolean {
  const folder = sessionsFolder(home);
  return namesIn(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => readSession(join(folder, name)))
    .filter(({ host, client }) => host !== undefined || client !== 'shell')
    .some((session) => isLive(session, now) && (session.worktree === top || isInside(top, realPath(session.cwd))));
}

/** `git status` says nothing of a file that git was told to assume unchanged, or to skip. */
async function hasUnwatchedFiles(git: Git, top: string): Promise<boolean> {
  const files = await fieldsOf(git, ['ls-files', '-v', '-z']);
  return files.some((entry) => /^[a-zS] /.test(entry) && existsSync(join(top, entry.slice(2))));
}

/** What keeps the worktree from being removed, or else what removing it would take. */
export async function inspectWorktree(
  worktree: Checkout,
  landing: Landing,
  { home, now }: { home: string; now: () => number },
): Promise<Removable | WorktreeUse> {
  const { top, gitFolder, commonFolder } = worktree;
  if (existsSync(join(gitFolder, 'locked'))) return 'locked';
  if (linkedWorktrees(commonFolder).some((other) => other.top !== top && isInside(top, other.top))) return 'worktree';
  const awaited = readLandings(home, now()).filter(isAwaited);
  if (awaited.some((other) => worktreeOf(other)?.top === top)) return 'task';
  const use = useByTasks(worktree, landing, home);
  if (use) return use;
  if (hasLiveSession(top, home, now())) return 'session';

  if (UNFINISHED.some((name) => existsSync(join(gitFolder, name)))) return 'changes';

  const git = await requireGit(top);
  const options = ['--porcelain', '-z', '--untracked-files=normal', '--ignored', '--ignore-submodules=dirty'];
  const entries = await fieldsOf(git, ['status', ...options]);
  if (entries.some((entry) => !entry.startsWith('!! ')) || (await hasUnwatchedFiles(git, top))) return 'changes';
  const ownTips = ['HEAD', '--glob=refs/worktree'];
  const unnamed = await outputOf(git, ['rev-list', '-1', ...ownTips, '--not', '--branches', '--remotes', '--tags']);
  return unnamed ? 'commits' : { path: top, ignored: entries.map((entry) => entry.slice('!! '.length)) };
}

async function requireGit(top: string): Promise<Git> {
  const git = await openGit(top);
  if (!git) throw refusal('review.no-git');
  return git;
}

/** Without force, so that git checks once more that it is clean. Its branch stays. */
export async function removeWorktree({ top, commonFolder }: Checkout): Promise<void> {
  const git = await requireGit(top);
  const options = { settings: { 'status.showUntrackedFiles': 'normal' }, timeoutMs: REMOVAL_MS };
  // Windows cannot delete the folder that a process stands in.
  const { ok, complaint } = await git(['-C', commonFolder, 'worktree', 'remove', top], options);
  if (!ok) throw refusal('git.failed', { command: 'worktree remove', complaint: complaint.trim() });
}
