// The files that differ between a task's base and its checkout or branch, with both sides read.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../fs/paths';
import { checkoutAt, firstLine, isLinkedWorktree } from '../../git/checkout';
import { type Git, openGit, outputOf } from '../../git/runner';
import type { Commit } from '../types';
import { committedChanges } from './base';
import { ownCommits, readHistory, type Span, upstreamBeingMerged } from './history';
import { commitNamed, fillContents, type Step } from './objects';
import { readStatus, type Uncommitted } from './status';
import {
  Allowance,
  type HashName,
  hashNameOf,
  isSame,
  isUnchangedLfsFile,
  MODES,
  type Pair,
  type Version,
  versionOf,
  versionOnDisk,
} from './version';

export interface Subject extends Omit<Span, 'tip' | 'start'> {
  git: Git;
  /** A real path. */
  top: string;
  /** `head` compares with the last commit, and `nothing` is for a task that started before the first. */
  start: { commit: string } | 'head' | 'nothing';
  /** From the top: the ledger's folder, and the one that it links to. */
  ledgerFolders?: string[];
  allowance?: Allowance;
}

export interface Comparison {
  head: string | undefined;
  pairs: Pair[];
  commits: Commit[];
}

interface Reader extends Subject {
  hash: HashName;
  allowance: Allowance;
}

function readerFor(subject: Subject, head: string | undefined): Reader {
  return { ...subject, hash: hashNameOf(head), allowance: subject.allowance ?? new Allowance() };
}

const isShown = ({ ledgerFolders = [] }: Subject, path: string) =>
  !ledgerFolders.some((folder) => `${path}/`.startsWith(`${folder}/`));

async function committedSince(reader: Reader, tip: string | undefined, uncommittedSteps: Step[] = []) {
  if (!tip) return { pairs: new Map<string, Pair>(), commits: [] };
  const start =
    typeof reader.start === 'object' ? reader.start.commit : { head: tip, nothing: undefined }[reader.start];
  const history = await readHistory(reader.git, { ...reader, start, tip });
  return { pairs: await committedChanges(reader, history, tip, uncommittedSteps), commits: ownCommits(history) };
}

async function withContents(reader: Reader, pairs: Pair[]): Promise<Pair[]> {
  const changed = pairs.filter(({ path, before, after }) => isShown(reader, path) && !isSame(before, after));
  await fillContents(
    reader.git,
    changed.flatMap(({ before, after }) => [before, after]),
    reader.allowance,
  );
  return changed;
}

export async function compareBranch(subject: Subject, tip: string): Promise<Comparison> {
  const reader = readerFor(subject, tip);
  const { pairs, commits } = await committedSince(reader, tip);
  return { head: tip, commits, pairs: await withContents(reader, [...pairs.values()]) };
}

async function innerRepository(top: string, path: string) {
  const folder = join(top, path);
  const checkout = realPath(folder) === folder ? checkoutAt(folder) : undefined;
  // A worktree inside the checkout is another place to work, and no part of this one.
  const git = checkout && !isLinkedWorktree(checkout) ? await openGit(folder) : undefined;
  return git && { git, top: folder };
}

async function versionNow(reader: Reader, pair: Pair, uncommitted?: Uncommitted): Promise<Version | undefined> {
  const { path, after: committed } = pair;
  if (!uncommitted) {
    // A sparse checkout does not have every file on the disk.
    return committed && committed.mode !== MODES.submodule
      ? (versionOnDisk(reader, path, committed.mode) ?? committed)
      : committed;
  }
  const { state, mode } = uncommitted;
  if (state === 'deleted') return undefined;
  if (state === 'repository' || mode === MODES.submodule) {
    const inner = await innerRepository(reader.top, path);
    if (!inner && state === 'repository') return undefined;
    return { id: (inner && (await commitNamed(inner.git, 'HEAD'))) ?? '', mode: MODES.submodule };
  }
  // Git has just seen it, so it is there under a name that is not UTF-8, or out of our reach.
  return versionOnDisk(reader, path, mode) ?? { id: 'unreadable', mode: mode ?? MODES.file, lack: 'unreadable' };
}

/** Names each file with CRLF as git would store it, which `core.autocrlf` and the attributes decide. */
async function convertLineEnds({ git, hash }: Reader, pairs: Pair[]): Promise<void> {
  const suspects = pairs.filter(({ path, before, after }) => {
    return (
      after?.content?.includes('\r\n') &&
      after.mode !== MODES.link &&
      after.id !== before?.id &&
      !/^"|[\r\n]/.test(path)
    );
  });
  if (suspects.length === 0) return;
  const input = suspects.map(({ path }) => `${path}\n`).join('');
  const { output } = await git(['hash-object', '--stdin-paths'], { input, settings: { 'core.safecrlf': 'false' } });
  const stored = output.split('\n');
  for (const [index, pair] of suspects.entries()) {
    const { content, mode = '' } = pair.after ?? {};
    const converted = versionOf(
      Buffer.from(content?.toString('latin1').replaceAll('\r\n', '\n') ?? '', 'latin1'),
      mode,
      hash,
    );
    if (converted.id === stored[index]) pair.after = converted;
  }
}

/** The submodules that `.gitmodules` names, each with the commit that HEAD has for it. */
async function submodulesOf({ git, top }: Reader): Promise<Map<string, string | undefined>> {
  if (!existsSync(join(top, '.gitmodules'))) return new Map();
  const { output } = await git(['config', '--file', '.gitmodules', '--no-includes', '-z', '--get-regexp', '\\.path$']);
  const paths = output.split('\0').flatMap((entry) => /\n((?!\/|(.*\/)?\.\.(\/|$)).+)/.exec(entry)?.[1] ?? []);
  if (paths.length === 0) return new Map();
  const staged = await outputOf(git, ['ls-files', '--stage', '-z', '--', ...paths.map((path) => `:(literal)${path}`)]);
  const links = staged.split('\0').map((entry) => /^160000 (\w+) \d\t(.*)$/s.exec(entry));
  return new Map(links.flatMap((link) => (link ? [[link[2] ?? '', link[1]]] : [])));
}

/** The changed files inside each submodule that is checked out, with their paths from the outer top. */
async function insideSubmodules(reader: Reader, pairs: Map<string, Pair>): Promise<Pair[]> {
  const found: Pair[] = [];
  for (const [path, staged] of await submodulesOf(reader)) {
    const inner = await innerRepository(reader.top, path);
    if (!inner) continue;
    const commit = pairs.has(path) ? pairs.get(path)?.before?.id : staged;
    const start = commit ? { commit } : 'head';
    const { allowance } = reader;
    const inside = await compareCheckout({ ...inner, start, branch: undefined, reflog: 'whole', allowance });
    found.push(...inside.pairs.map((pair) => ({ ...pair, path: `${path}/${pair.path}` })));
  }
  return found;
}

async function mergeUnderWay({ git, top, branch }: Subject, tip: string | undefined): Promise<Step[]> {
  const checkout = checkoutAt(top);
  const merged = (checkout && firstLine(join(checkout.gitFolder, 'MERGE_HEAD'))) ?? '';
  return tip && /^[0-9a-f]+$/.test(merged) ? upstreamBeingMerged(git, merged, { tip, branch }) : [];
}

export async function compareCheckout(subject: Subject): Promise<Comparison> {
  const { head, paths } = await readStatus(subject.git, subject.top);
  const reader = readerFor(subject, head);
  const { pairs, commits } = await committedSince(reader, head, await mergeUnderWay(subject, head));
  for (const [path, { committed }] of paths) {
    if (!pairs.has(path)) pairs.set(path, { path, before: committed });
  }
  const now: Pair[] = [];
  for (const pair of pairs.values()) {
    if (isShown(reader, pair.path)) now.push({ ...pair, after: await versionNow(reader, pair, paths.get(pair.path)) });
  }
  await convertLineEnds(reader, now);
  const changed: Pair[] = [];
  for (const pair of await withContents(reader, now)) {
    if (!(await isUnchangedLfsFile(reader.top, pair))) changed.push(pair);
  }
  return { head, commits, pairs: [...changed, ...(await insideSubmodules(reader, pairs))] };
}
