import { join, relative, sep } from 'node:path';
import { fieldsOf, openGit } from './runner';

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules'];
/** No path in a repository starts with a slash, so one marks a commit's time. */
const LOG = ['log', '-z', '--format=/%ct', '--name-only', '--no-renames', '--no-ext-diff', '--ignore-submodules'];

/**
 * Those of the files that differ from HEAD, each with the time of its last commit after `since`, or else zero.
 * What was done to a file before that time is committed, whoever has changed it again.
 */
export async function uncommittedSince(top: string, files: string[], since: number): Promise<Map<string, number>> {
  const git = await openGit(top);
  if (!git) return new Map();
  const wanted = new Set(files.map((file) => relative(top, file).split(sep).join('/')));
  const changed = (await fieldsOf(git, STATUS)).map((entry) => entry.slice(3)).filter((path) => wanted.has(path));
  const times = new Map(changed.map((path) => [join(top, path), 0]));
  if (times.size === 0) return times;

  // It fails before the first commit, when nothing is committed.
  const { output } = await git([...LOG, `--since=${new Date(since).toISOString().replace(/\.\d+/, '')}`]);
  let committedAt = 0;
  for (const field of output.split('\0').map((each) => each.replace(/^\n/, ''))) {
    if (field.startsWith('/')) {
      committedAt = Number(field.slice(1)) * 1000;
      continue;
    }
    const file = join(top, field);
    const known = times.get(file);
    if (known !== undefined) times.set(file, Math.max(known, committedAt));
  }
  return times;
}
