// What a task's files are compared with: its start, with whatever came from upstream since applied to it.
import type { Git } from '../../git/runner';
import { type History, reachedFrom } from './history';
import { isBinary } from './lines';
import { mergeKeepingBoth } from './merge';
import { changesAcross, fillContents, filesOf, lineOf, type Step, versionsAt } from './objects';
import { type Allowance, hashNameOf, isSame, lfsPointerIn, MODES, type Pair, type Version, versionOf } from './version';

/** The newest upstream commits that hold none of the task's work, and the upstream commits that came on top of some. */
function splitUpstream({ graph, upstream }: History) {
  const pure = new Set<string>();
  const onTop: Step[] = [];
  for (const { hash, parents } of [...graph.values()].reverse()) {
    if (!upstream.has(hash)) continue;
    if (parents.every((parent) => pure.has(parent) || !graph.has(parent))) pure.add(hash);
    else if (parents.length === 1) onTop.push({ from: parents[0] ?? '', to: hash });
  }
  const older = reachedFrom(
    graph,
    [...pure].flatMap((hash) => graph.get(hash)?.parents ?? []),
  );
  return { newest: [...pure].filter((hash) => !older.has(hash)), onTop };
}

/** The base is one commit, with some steps applied to it. */
async function planBase(git: Git, history: History): Promise<{ anchor: string | undefined; steps: Step[] }> {
  const { newest, onTop } = splitUpstream(history);
  const [anchor, ...others] = [...newest, ...(history.start ? [history.start] : [])];
  const steps: Step[] = [];
  const joined = anchor ? [anchor] : [];
  for (const commit of others) {
    const fork = await lineOf(git, ['merge-base', commit, ...joined]);
    // A history that has nothing in common with the rest cannot be applied, so all of it is shown.
    if (!fork) return { anchor: history.start, steps: [] };
    steps.push({ from: fork, to: commit });
    joined.push(commit);
  }
  return { anchor, steps: [...steps, ...onTop] };
}

const hasLines = (side: Version | undefined) =>
  !side || (side.content !== undefined && side.mode !== MODES.link && !isBinary(side.content) && !lfsPointerIn(side));

/**
 * The file with the step's change made in it. `resolved` is what it will be compared with. One that cannot be merged
 * line by line stays as it is, so that more is shown and never less.
 */
export function applyStep(file: Version | undefined, step: Omit<Pair, 'path'>, resolved: Version | undefined) {
  const { before, after } = step;
  if (isSame(file, before) || isSame(file, after)) return after;
  if (!after || ![file, before, after].every(hasLines)) return file;
  const texts = { common: before?.content, ours: file?.content, theirs: after.content, resolved: resolved?.content };
  const merged = mergeKeepingBoth(texts);
  if (!merged || (!file && merged.length === 0)) return file;
  return versionOf(merged, file && before?.mode === after.mode ? file.mode : after.mode, hashNameOf(after.id));
}

/** The files that differ between the base and `tip`. Sides that are still in git's objects have no content yet. */
export async function committedChanges(
  { git, allowance }: { git: Git; allowance: Allowance },
  history: History,
  tip: string,
  uncommittedSteps: Step[],
): Promise<Map<string, Pair>> {
  const { anchor, steps } = await planBase(git, history);
  const [direct, stepped] = await Promise.all([
    anchor ? changesAcross(git, [{ from: anchor, to: tip }]) : filesOf(git, tip),
    changesAcross(git, [...steps, ...uncommittedSteps]),
  ]);
  const pairs = new Map(direct.map((pair) => [pair.path, pair]));
  if (stepped.some(({ path }) => !pairs.has(path))) {
    // These are the same at both ends, as when the task undid what a step did.
    const atTip = await versionsAt(git, tip);
    for (const { path } of stepped) {
      if (!pairs.has(path)) pairs.set(path, { path, before: atTip.get(path), after: atTip.get(path) });
    }
  }
  const needMerge = pathsToMerge(pairs, stepped);
  const sides = stepped.flatMap(({ path, before, after }) =>
    needMerge.has(path) ? [pairs.get(path)?.before, pairs.get(path)?.after, before, after] : [],
  );
  await fillContents(git, sides, allowance);
  for (const step of stepped) {
    const pair = pairs.get(step.path);
    if (pair) pair.before = applyStep(pair.before, step, pair.after);
  }
  return new Map([...pairs].filter(([, { before, after }]) => !isSame(before, after)));
}

/** The paths with a step that does not start from the file as it then is. Only these need their contents read. */
function pathsToMerge(pairs: Map<string, Pair>, stepped: Pair[]): Set<string> {
  const current = new Map([...pairs].map(([path, { before }]) => [path, before]));
  const paths = new Set<string>();
  for (const { path, before, after } of stepped) {
    if (!isSame(current.get(path), before)) paths.add(path);
    current.set(path, after);
  }
  return paths;
}
