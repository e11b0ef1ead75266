// Which of the commits since a task's start are its checkout's work, and which came from upstream.
import { fieldsOf, type Git, outputOf } from '../../git/runner';
import { shorten } from '../../text/text';
import type { Commit } from '../types';
import { commitNamed, lineOf, type Step } from './objects';

export interface Span {
  /** Undefined where the repository had no commit yet. */
  start: string | undefined;
  tip: string;
  /** The task's. */
  branch: string | undefined;
  /**
   * Whether HEAD's reflog tells which commits are the task's: `whole` if the task was started in this checkout, `partial`
   * if that is not known, and `none` where the checkout is not the task's.
   */
  reflog: 'whole' | 'partial' | 'none';
  isOtherTasksBranch?: (name: string) => boolean;
}

interface Node extends Commit {
  parents: string[];
}

/** By hash, each commit before its parents. */
type Graph = Map<string, Node>;

export interface History {
  start: string | undefined;
  graph: Graph;
  upstream: Set<string>;
}

const not = (commit: string | undefined) => (commit ? [`^${commit}`] : []);
export const linesIn = (output: string) => output.split('\n').filter(Boolean);

async function readGraph(git: Git, start: string | undefined, tip: string): Promise<Graph> {
  const options = ['-z', '--topo-order', '--no-notes', '--format=%H%x1f%P%x1f%an%x1f%ct%x1f%s'];
  const records = await fieldsOf(git, ['log', ...options, tip, ...not(start), '--']);
  const nodes = records.map((record): Node => {
    const [hash = '', parents = '', author = '', seconds, ...subject] = record.split('\x1f');
    const at = Number(seconds) * 1000;
    return { hash, parents: parents.split(' ').filter(Boolean), author, at, subject: shorten(subject.join(' '), 300) };
  });
  return new Map(nodes.map((node) => [node.hash, node]));
}

/** The commits of the graph that some of `tips` lead to, these included. */
export function reachedFrom(graph: Graph, tips: Iterable<string>): Set<string> {
  const reached = new Set([...tips].filter((hash) => graph.has(hash)));
  for (const hash of reached) {
    for (const parent of graph.get(hash)?.parents ?? []) if (graph.has(parent)) reached.add(parent);
  }
  return reached;
}

export async function readRefs(git: Git) {
  const format = '--format=%(refname) %(symref) %(objectname)';
  const lines = linesIn(await outputOf(git, ['for-each-ref', format, 'refs/heads', 'refs/remotes']));
  const refs = lines.map((line) => line.split(' '));
  const names = refs.map(([name = '']) => name);
  const tips = new Map(refs.map(([name = '', , tip = '']) => [name, tip]));
  const named = refs.find(([name]) => name === 'refs/remotes/origin/HEAD')?.[1]?.replace('refs/remotes/origin/', '');
  const refsOf = (branch: string) =>
    names.filter((name) => name.replace(/^refs\/(heads|remotes\/[^/]+)\//, '') === branch);
  const defaultBranch = named || ['main', 'master', 'trunk', 'develop'].find((branch) => refsOf(branch).length > 0);
  return { names, tips, defaultBranch, defaults: defaultBranch ? refsOf(defaultBranch) : [] };
}

type Refs = Awaited<ReturnType<typeof readRefs>>;

/** How git words the reflog entry of a commit that it has just made, as against one that it only moved to. */
const MAKES_COMMIT =
  /^(commit|am|revert|cherry-pick)\b|^[^:]*\((pick|reword|edit|squash|fixup|continue|merge)\):|^(merge|pull)\b.*: Merge made by/;

async function readReflog(git: Git) {
  const { output } = await git(['log', '--walk-reflogs', '--no-notes', '--format=%H %gs', 'HEAD', '--']);
  return linesIn(output).map((line) => ({ hash: line.split(' ', 1)[0] ?? '', action: line.replace(/^\w+ /, '') }));
}

type Reflog = Awaited<ReturnType<typeof readReflog>>;

function namesUpstream(name: string, { names, defaultBranch }: Refs): boolean {
  const isRemote = names.includes(`refs/remotes/${name}`) || names.includes(`refs/remotes/${name}/HEAD`);
  return isRemote || name === defaultBranch || /^(refs\/remotes\/|FETCH_HEAD)|@\{u/.test(name);
}

/** The commits that were made in the checkout, and those that came with a merge of another task's branch. */
function originsIn(reflog: Reflog, graph: Graph, refs: Refs, { isOtherTasksBranch }: Span) {
  const made = new Set<string>();
  const ofOtherTasks = new Set<string>();
  for (const [index, { hash, action }] of reflog.entries()) {
    if (!graph.has(hash)) continue;
    if (MAKES_COMMIT.test(action)) made.add(hash);
    const merged = /^merge (\S+):/.exec(action)?.[1];
    if (merged === undefined || namesUpstream(merged, refs)) continue;
    // Any other local branch may hold a subagent's work, which stays the task's once it is pushed.
    const origin = isOtherTasksBranch?.(merged) ? ofOtherTasks : made;
    const had = reachedFrom(graph, [reflog[index + 1]?.hash ?? '']);
    for (const each of reachedFrom(graph, [hash])) if (!had.has(each)) origin.add(each);
  }
  return { made, ofOtherTasks };
}

/** With no record of what was made here, the default branch's own line of commits is upstream, unless the task is on it. */
async function upstreamByShape(git: Git, graph: Graph, { start, tip, branch }: Span, refs: Refs): Promise<Set<string>> {
  if (refs.defaults.length === 0 || branch === refs.defaultBranch) return new Set();
  const line = linesIn(await outputOf(git, ['rev-list', '--first-parent', ...refs.defaults, ...not(start), '--']));
  return line.includes(tip) ? new Set() : reachedFrom(graph, line);
}

async function upstreamIn(git: Git, graph: Graph, span: Span): Promise<Set<string>> {
  const [refs, reflog] = await Promise.all([readRefs(git), span.reflog === 'none' ? [] : readReflog(git)]);
  const { made, ofOtherTasks } = originsIn(reflog, graph, refs, span);
  const isTelling = span.reflog === 'whole' ? reflog.length > 0 : made.size > 0;
  if (!isTelling) return upstreamByShape(git, graph, span, refs);
  const foreign = [...graph.keys()].filter((hash) => !made.has(hash));
  if (foreign.length === 0) return new Set();
  const sources = span.branch === refs.defaultBranch ? [] : refs.defaults;
  const args = ['rev-list', span.tip, ...not(span.start), '--not', '--remotes', ...sources, '--'];
  const local = new Set(linesIn(await outputOf(git, args)));
  return new Set(foreign.filter((hash) => !local.has(hash) || ofOtherTasks.has(hash)));
}

/**
 * A start that was amended or rebased away is still what the files were. One that another branch keeps was left behind
 * by a switch, and where the two histories part stands in for it.
 */
async function usableStart(git: Git, start: string, { tip, branch }: Span): Promise<string> {
  const fork = await lineOf(git, ['merge-base', start, tip]);
  if (!fork || fork === start) return start;
  const keepers = await outputOf(git, ['for-each-ref', '--format=%(refname)', '--contains', start, 'refs/heads']);
  return linesIn(keepers).some((name) => name !== `refs/heads/${branch ?? ''}`) ? fork : start;
}

/** For a start that this clone does not have. */
async function forkFromDefault(git: Git, tip: string): Promise<string> {
  const { defaults } = await readRefs(git);
  return (defaults.length > 0 && (await lineOf(git, ['merge-base', tip, ...defaults]))) || tip;
}

export async function readHistory(git: Git, span: Span): Promise<History> {
  const { tip } = span;
  if (span.start === tip) return { start: tip, graph: new Map(), upstream: new Set() };
  let start: string | undefined;
  if (span.start) {
    const known = await commitNamed(git, span.start);
    start = await (known ? usableStart(git, known, span) : forkFromDefault(git, tip));
  }
  const graph = await readGraph(git, start, tip);
  return { start, graph, upstream: graph.size > 0 ? await upstreamIn(git, graph, { ...span, start }) : new Set() };
}

/** What a merge that is not committed yet has brought into the files, if the commit that it merges is upstream's. */
export async function upstreamBeingMerged(
  git: Git,
  merged: string,
  { tip, branch }: Pick<Span, 'tip' | 'branch'>,
): Promise<Step[]> {
  const { defaults } = await readRefs(git);
  const sources = defaults.filter((name) => name !== `refs/heads/${branch ?? ''}`);
  const { ok, output: unshared } = await git(['rev-list', '--max-count=1', merged, '--not', ...sources, '--']);
  const fork = ok && !unshared ? await lineOf(git, ['merge-base', tip, merged]) : undefined;
  return fork ? [{ from: fork, to: merged }] : [];
}

export function ownCommits({ graph, upstream }: History): Commit[] {
  const own = [...graph.values()].filter(({ hash }) => !upstream.has(hash));
  return own.map(({ hash, subject, author, at }) => ({ hash: hash.slice(0, 7), subject, author, at }));
}
