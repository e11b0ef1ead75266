// Whether a task's changes are in the default branch. It goes by contents, since a rebase or a squash keeps no commit.
import { fieldsOf, type Git, outputOf } from '../../git/runner';
import { readRefs } from '../changes/history';
import { commitNamed, fillContents, lineOf, pairsIn, RAW_DIFF, versionsAt } from '../changes/objects';
import { Allowance, type Pair } from '../changes/version';
import type { Snapshot } from '../rounds/task-store';
import { hasChange, makesChange, type OwnChange, ownChangesIn } from './own-change';

/** More might not fit on a command line, so git is then asked about every file. */
const MOST_NAMED_PATHS = 100;

export type Work = Pick<Snapshot, 'head' | 'entries'> & { startCommit: string | undefined };

/** The last commits of the default branch, here and at its remotes. A repository's only branch is its default one. */
export async function defaultTips(git: Git): Promise<string[]> {
  const { names, tips, defaults } = await readRefs(git);
  const local = names.filter((name) => name.startsWith('refs/heads/'));
  const refs = defaults.length === 0 && local.length === 1 ? local : defaults;
  return [...new Set(refs.flatMap((name) => tips.get(name) ?? []))];
}

function pathspec(paths: string[]): string[] {
  return ['--', ...(paths.length > MOST_NAMED_PATHS ? [] : paths.map((path) => `:(literal)${path}`))];
}

/** What each commit of a range did to these files. */
async function stepsIn(git: Git, range: string[], paths: string[]): Promise<Pair[]> {
  const input = await outputOf(git, ['rev-list', '--full-history', ...range, ...pathspec(paths)]);
  if (input === '') return [];
  const fields = await fieldsOf(git, ['diff-tree', ...RAW_DIFF, '-m', '--root', ...pathspec(paths)], { input });
  const wanted = new Set(paths);
  return pairsIn(fields).filter(({ path }) => wanted.has(path));
}

/** New names by old ones. A merge or a rebase carries a change along to the file's new name. */
async function renamesBetween(git: Git, from: string, to: string): Promise<Map<string, string>> {
  const { output } = await git(['diff-tree', '-r', '-z', '-M', '--name-status', '--diff-filter=R', from, to]);
  const renames = output.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g);
  return new Map([...renames].map(([, old = '', now = '']) => [old, now]));
}

async function isInBranch(git: Git, changes: OwnChange[], tip: string, start?: string, head?: string) {
  // Before the branch and the task's checkout parted, a file may have been as the task has now made it again.
  const own = head ?? start;
  const fork = own && (await lineOf(git, ['merge-base', own, tip]));
  const renames = fork && fork !== tip ? await renamesBetween(git, fork, tip) : undefined;
  const namesOf = ({ path, after }: OwnChange) => [path, (after && renames?.get(path)) ?? path];
  const paths = [...new Set(changes.flatMap(namesOf))];

  const sinceStart = await stepsIn(git, start ? [tip, `^${start}`] : [tip], paths);
  if (sinceStart.length === 0) return false;
  const sinceFork = fork ? await stepsIn(git, ['--ancestry-path', tip, `^${fork}`], paths) : sinceStart;
  const atFork = await versionsAt(git, fork);
  const sides = [...sinceFork, ...sinceStart].flatMap(({ before, after }) => [before, after]);
  await fillContents(git, [...paths.map((path) => atFork.get(path)), ...sides], new Allowance());

  const stepsOf = (change: OwnChange, steps: Pair[]) => steps.filter(({ path }) => namesOf(change).includes(path));
  const wasThere = (change: OwnChange) =>
    hasChange(change, atFork.get(change.path)) ||
    stepsOf(change, sinceFork).some((step) => hasChange(change, step.after) || makesChange(change, step));
  // A branch that never had a file also lacks it, which does not make its deletion land.
  const hasArrived = (change: OwnChange) =>
    stepsOf(change, sinceStart).some(
      (step) => (hasChange(change, step.after) && !hasChange(change, step.before)) || makesChange(change, step),
    );
  return changes.every(wasThere) && changes.some(hasArrived);
}

/** Whether every file is again just as it was before the task. */
async function isReverted(git: Git, changes: OwnChange[], tip: string): Promise<boolean> {
  const atTip = await versionsAt(git, tip);
  return changes.every(({ path, renamedFrom, before }) => {
    const earlier = renamedFrom === undefined ? before : undefined;
    const now = atTip.get(path);
    return now?.id === earlier?.id && now?.mode === earlier?.mode;
  });
}

/** A commit may be gone, as after a squash, and a task's file may hold any text in its place. */
const existing = async (git: Git, commit: string | undefined) =>
  commit && /^[0-9a-f]+$/.test(commit) ? commitNamed(git, commit) : undefined;

/** It looks through the branch's history, so later commits to the same lines make no difference, short of a revert. */
export async function hasLanded(git: Git, tips: string[], work: Work): Promise<boolean> {
  const changes = ownChangesIn(work.entries);
  const moved = tips.filter((tip) => tip !== work.startCommit);
  if (changes.length === 0 || moved.length === 0) return false;
  const start = await existing(git, work.startCommit);
  const head = await existing(git, work.head);
  for (const tip of moved) {
    if ((await isInBranch(git, changes, tip, start, head)) && !(await isReverted(git, changes, tip))) return true;
  }
  return false;
}
