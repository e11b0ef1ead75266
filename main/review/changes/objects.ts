// Reads from git's objects, each kind in one batch however many are asked for.
import { MEGABYTE } from '../../fs/limits';
import { fieldsOf, type Git, outputOf } from '../../git/runner';
import { MAX_STORED_BYTES } from '../store/store';
import { type Allowance, MODES, type Pair, type Version, versionInGit } from './version';

const asInput = (lines: string[]) => lines.map((line) => `${line}\n`).join('');

export async function lineOf(git: Git, args: string[]): Promise<string | undefined> {
  const { ok, output } = await git(args);
  return (ok && output.trim()) || undefined;
}

export const commitNamed = (git: Git, name: string) =>
  lineOf(git, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);

/** Every file of a commit. */
export async function filesOf(git: Git, commit: string): Promise<Pair[]> {
  const entries = await fieldsOf(git, ['ls-tree', '-r', '-z', commit], { maxBytes: 256 * MEGABYTE });
  return entries.map((entry) => {
    const tab = entry.indexOf('\t');
    const [mode, , id] = entry.slice(0, tab).split(' ');
    return { path: entry.slice(tab + 1), after: versionInGit(mode, id) };
  });
}

/** A commit's files by their paths. With no commit there are none. */
export async function versionsAt(git: Git, commit: string | undefined): Promise<Map<string, Pair['after']>> {
  const files = commit ? await filesOf(git, commit) : [];
  return new Map(files.map(({ path, after }) => [path, after]));
}

export interface Step {
  from: string;
  to: string;
}

export const RAW_DIFF = ['--stdin', '-r', '-z', '--raw', '--no-renames', '--no-commit-id', '--ignore-submodules=none'];

/** The files that differ across each step, in the order of the steps. */
export async function changesAcross(git: Git, steps: Step[]): Promise<Pair[]> {
  const moves = steps.filter(({ from, to }) => from !== to);
  if (moves.length === 0) return [];
  const input = asInput(moves.map(({ from, to }) => `${to} ${from}`));
  return pairsIn(await fieldsOf(git, ['diff-tree', ...RAW_DIFF], { input, maxBytes: 256 * MEGABYTE }));
}

/** Reads what `diff-tree` prints with `RAW_DIFF`. */
export function pairsIn(fields: string[]): Pair[] {
  const pairs: Pair[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [modeBefore, modeAfter, idBefore, idAfter] = (fields[index] ?? '').slice(1).split(' ');
    const path = fields[index + 1] ?? '';
    pairs.push({ path, before: versionInGit(modeBefore, idBefore), after: versionInGit(modeAfter, idAfter) });
  }
  return pairs;
}

function parseSizes(output: string): Map<string, number> {
  return new Map([...output.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = '', size]) => [id, Number(size)]));
}

/** Leaves out the objects that a partial clone has not fetched. */
async function sizesOf(git: Git, ids: string[]): Promise<Map<string, number>> {
  const batch = ['cat-file', '--batch-check', '--buffer'];
  const { ok, output } = await git(batch, { input: asInput(ids) });
  if (ok) return parseSizes(output);
  // Some versions of git stop at the first object that they may not fetch.
  return parseSizes(await outputOf(git, [...batch, '--batch-all-objects', '--unordered'], { maxBytes: Infinity }));
}

const CONTENTS = ['cat-file', '--batch', '--buffer'];

/** Each object is a line with its id, type and size, and then its bytes. One that is missing has only a line. */
function parseContents(output: string): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  let position = 0;
  while (position < output.length) {
    const start = output.indexOf('\n', position) + 1;
    if (start === 0) break;
    const [id = '', type, size] = output.slice(position, start - 1).split(' ');
    const end = start + Number(size ?? 0);
    if (type === 'blob') contents.set(id, Buffer.from(output.slice(start, end), 'latin1'));
    position = size === undefined ? start : end + 1;
  }
  return contents;
}

async function contentsOf(git: Git, ids: string[]): Promise<Map<string, Buffer>> {
  if (ids.length === 0) return new Map();
  return parseContents(await outputOf(git, CONTENTS, { input: asInput(ids), encoding: 'latin1', maxBytes: Infinity }));
}

/** Most changes are small, and then one run of git gives both their sizes and their contents. */
async function contentsIfSmall(git: Git, ids: string[]): Promise<Map<string, Buffer> | undefined> {
  const { ok, isCut, output } = await git(CONTENTS, { input: asInput(ids), encoding: 'latin1', maxBytes: MEGABYTE });
  return ok && !isCut ? parseContents(output) : undefined;
}

/** Gives each version that only names an object its content, or the reason why it has none. */
export async function fillContents(git: Git, versions: (Version | undefined)[], allowance: Allowance): Promise<void> {
  const empty = versions.flatMap((each) =>
    each && !each.content && !each.lack && each.mode !== MODES.submodule ? each : [],
  );
  if (empty.length === 0) return;
  const ids = [...new Set(empty.map(({ id }) => id))];
  const small = await contentsIfSmall(git, ids);
  const sizes = small ? new Map([...small].map(([id, { length }]) => [id, length])) : await sizesOf(git, ids);
  const wanted = ids.filter((id) => {
    const size = sizes.get(id) ?? Infinity;
    return size <= MAX_STORED_BYTES && allowance.take(size);
  });
  const contents = small ? new Map(wanted.map((id) => [id, small.get(id)])) : await contentsOf(git, wanted);
  for (const version of empty) {
    version.bytes = sizes.get(version.id);
    version.content = contents.get(version.id);
    if (!version.content) version.lack = version.bytes === undefined ? 'not-fetched' : 'too-large';
  }
}
