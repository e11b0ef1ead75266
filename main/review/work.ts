import { join, relative, resolve, sep } from 'node:path';
import { MEGABYTE } from '../fs/limits';
import { splitLines } from '../text/lines';
import { isInside } from '../fs/paths';
import { readBytes } from '../fs/read';
import { Refusal } from '../text/refusal';
import { shorten } from '../text/text';
import { branchOf, type Checkout, checkoutOf, headOf } from '../git/checkout';
import { fieldsOf, type Git, openGit } from '../git/runner';
import { type Workplace, workRootOf } from '../git/workplace';

const MAX_FILES = 500;
const MAX_NEW_FILES_COUNTED = 50;
const MAX_COMMITS = 100;
/** A task's view asks for its first diffs as soon as it has the list of files. */
const LISTING_KEPT_MS = 2000;
export const MAX_DIFF_BYTES = MEGABYTE;

const DIFF_OPTIONS = ['--no-ext-diff', '--no-textconv', '--ignore-submodules', '--find-renames'];

export interface WorkSource extends Workplace {
  /** The ledger's. */
  root: string;
  ledgerFolder: string;
  /** From the root. */
  files: string[];
  startCommit: string | undefined;
  isInReview: boolean;
}

export interface ChangedFile {
  /** From the top of the checkout. */
  path: string;
  renamedFrom?: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'untracked';
  /** Undefined for a binary file, and for a new one that was not counted. */
  lines?: { added: number; removed: number };
}

type NoWork = 'no-repository' | 'no-git' | 'no-checkout';

export type Work =
  | { kind: NoWork }
  | {
      kind: 'changes';
      /** What the files are compared with. */
      base: 'start' | 'uncommitted' | 'no-commits';
      baseCommit?: string;
      /** No checkout holds the task's work now, so this is what was committed to its branch. */
      isFromBranch: boolean;
      isWholeCheckout: boolean;
      commits: { hash: string; subject: string; author: string; at: number }[];
      hasMoreCommits: boolean;
      files: ChangedFile[];
      fileCount: number;
    };

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

interface Comparison {
  git: Git;
  top: string;
  base: 'start' | 'uncommitted' | 'no-commits';
  baseCommit: string | undefined;
  /** The commit that is compared, in place of a checkout's files. */
  tip: string | undefined;
  isWholeCheckout: boolean;
  pathspecs: string[];
}

async function lineOf(git: Git, args: string[]): Promise<string | undefined> {
  const { ok, output } = await git(args);
  return (ok && output.trim()) || undefined;
}

/** The last commit of a task's branch. A task that was worked on with a detached HEAD has a commit in its place. */
async function tipOf(git: Git, branch: string | undefined): Promise<string | undefined> {
  if (branch === undefined) return undefined;
  const commitOf = (name: string) => lineOf(git, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
  return (await commitOf(`refs/heads/${branch}`)) ?? (/^[0-9a-f]{7}$/.test(branch) ? commitOf(branch) : undefined);
}

/** After handing a task in, its agent may switch the checkout to a branch that does not have that work. */
async function tipLeftBehind(git: Git, checkout: Checkout, source: WorkSource): Promise<string | undefined> {
  if (!source.isInReview || branchOf(checkout) === source.branch) return undefined;
  const tip = await tipOf(git, source.branch);
  return tip && !(await git(['merge-base', '--is-ancestor', tip, 'HEAD'])).ok ? tip : undefined;
}

async function compare(source: WorkSource): Promise<Comparison | NoWork> {
  const workRoot = workRootOf(source.root, source);
  const root = workRoot ?? source.root;
  const checkout = checkoutOf(root);
  if (!checkout) return 'no-repository';
  const { top } = checkout;
  const git = await openGit(top);
  if (!git) return 'no-git';
  const tip = await (workRoot ? tipLeftBehind(git, checkout, source) : tipOf(git, source.branch));
  // After a rebase the start is no longer an ancestor, and where the two histories part stands in for it.
  const [head, start] = await Promise.all([
    lineOf(git, ['rev-parse', '--verify', '--quiet', 'HEAD']),
    source.startCommit && lineOf(git, ['merge-base', source.startCommit, tip ?? 'HEAD']),
  ]);
  if (tip ? !start : !workRoot) return 'no-checkout';
  const fromTop = (path: string) => relative(top, path).split(sep).join('/') || '.';
  const listed = source.files.map((file) => resolve(root, file.replaceAll('\\', '/')));
  const inside = listed.filter((path) => isInside(top, path));
  const pathspecs = [
    '--',
    ...(inside.length > 0 ? inside.map((path) => `:(literal)${fromTop(path)}`) : ['.']),
    `:(exclude,literal)${fromTop(join(root, relative(source.root, source.ledgerFolder)))}`,
  ];
  const base = start ? 'start' : head ? 'uncommitted' : 'no-commits';
  return { git, top, base, baseCommit: start || head, tip, isWholeCheckout: inside.length === 0, pathspecs };
}

/** Plumbing commands, because `git diff` may rewrite the index. */
export function diffCommand({ baseCommit = '', tip }: Comparison, options: string[]): string[] {
  const all = [...DIFF_OPTIONS, ...options, baseCommit];
  return tip ? ['diff-tree', '-r', ...all, tip] : ['diff-index', ...all];
}

async function trackedChanges(comparison: Comparison): Promise<ChangedFile[]> {
  const { git, baseCommit, pathspecs } = comparison;
  if (!baseCommit) return [];
  const fields = await fieldsOf(git, [...diffCommand(comparison, ['--raw', '--numstat', '-z']), ...pathspecs]);
  const remaining = fields.values();
  const nextPath = () => remaining.next().value ?? '';
  const statuses = new Map<string, ChangedFile['status']>();
  const files: ChangedFile[] = [];
  // The raw records come first. They also name files that were only touched, so the counts decide what is listed.
  for (const field of remaining) {
    if (field.startsWith(':')) {
      const status = STATUSES[field.charAt(field.lastIndexOf(' ') + 1)] ?? 'modified';
      if (status === 'renamed') nextPath();
      statuses.set(nextPath(), status);
      continue;
    }
    const [, plus, minus, name] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field) ?? [];
    const renamedFrom = name ? undefined : nextPath();
    const path = name || nextPath();
    const lines = plus === '-' ? undefined : { added: Number(plus), removed: Number(minus) };
    files.push({ path, renamedFrom, status: statuses.get(path) ?? 'modified', lines });
  }
  return files;
}

async function changedFiles(comparison: Comparison): Promise<ChangedFile[]> {
  const { git, baseCommit, pathspecs } = comparison;
  if (comparison.tip) return trackedChanges(comparison);
  const [tracked, untracked] = await Promise.all([
    trackedChanges(comparison),
    fieldsOf(git, [
      'ls-files',
      '--others',
      ...(baseCommit ? [] : ['--cached']),
      '--exclude-standard',
      '-z',
      ...pathspecs,
    ]),
  ]);
  // A name that ends with a slash is another repository.
  const fresh = untracked.filter((path) => !path.endsWith('/')).map((path) => ({ path, status: 'untracked' as const }));
  return [...tracked, ...fresh].sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function newFileLines(top: string, path: string): string[] | 'binary' | 'too-large' | 'unreadable' {
  try {
    const bytes = readBytes(join(top, path), MAX_DIFF_BYTES);
    if (!bytes) return 'unreadable';
    return bytes.includes(0) ? 'binary' : splitLines(bytes.toString());
  } catch (error) {
    return error instanceof Refusal && error.code === 'too-large' ? 'too-large' : 'unreadable';
  }
}

async function commitsSince({ git, base, baseCommit, tip = 'HEAD', pathspecs }: Comparison) {
  if (base !== 'start') return [];
  const options = [
    '--no-show-signature',
    '--no-notes',
    '--format=%h%x1f%an%x1f%ct%x1f%s',
    `--max-count=${MAX_COMMITS + 1}`,
  ];
  const records = await fieldsOf(git, ['log', '-z', ...options, `${baseCommit ?? ''}..${tip}`, ...pathspecs]);
  return records.map((record) => {
    const [hash = '', author = '', seconds, ...subject] = record.split('\x1f');
    return { hash, author, at: Number(seconds) * 1000, subject: shorten(subject.join(' '), 300) };
  });
}

interface Listing {
  comparison: Comparison;
  files: ChangedFile[];
}

let latest: { key: string; until: number; listing: Listing } | undefined;

function keyOf(source: WorkSource): string {
  const checkout = checkoutOf(workRootOf(source.root, source) ?? source.root);
  return JSON.stringify([source, checkout?.top, checkout && headOf(checkout)]);
}

async function listChanges(key: string, comparison: Comparison): Promise<Listing> {
  const listing = { comparison, files: await changedFiles(comparison) };
  latest = { key, until: performance.now() + LISTING_KEPT_MS, listing };
  return listing;
}

/** One of the files that `readWork` lists, with what it is compared with. A list made just now is used again. */
export async function findChangedFile(source: WorkSource, path: string) {
  function findIn({ comparison, files }: Listing) {
    const file = files.find((each) => each.path === path);
    return file && { comparison, file };
  }
  const key = keyOf(source);
  const known = latest?.key === key && performance.now() < latest.until ? findIn(latest.listing) : undefined;
  if (known) return known;
  const comparison = await compare(source);
  return typeof comparison === 'string' ? undefined : findIn(await listChanges(key, comparison));
}

/** What has changed in a task's files since it was started, committed or not. */
export async function readWork(source: WorkSource): Promise<Work> {
  const key = keyOf(source);
  const comparison = await compare(source);
  if (typeof comparison === 'string') return { kind: comparison };
  const [{ files: all }, commits] = await Promise.all([listChanges(key, comparison), commitsSince(comparison)]);
  const { top, base, baseCommit, isWholeCheckout } = comparison;
  const files = all.slice(0, MAX_FILES).map((file, index) => {
    const lines =
      file.status === 'untracked' && index < MAX_NEW_FILES_COUNTED ? newFileLines(top, file.path) : undefined;
    return Array.isArray(lines) ? { ...file, lines: { added: lines.length, removed: 0 } } : file;
  });
  return {
    kind: 'changes',
    base,
    baseCommit: baseCommit?.slice(0, 7),
    isFromBranch: comparison.tip !== undefined,
    isWholeCheckout,
    commits: commits.slice(0, MAX_COMMITS),
    hasMoreCommits: commits.length > MAX_COMMITS,
    files,
    fileCount: all.length,
  };
}
