import { commitAll, write } from './folders';
import { newLedger, tempFolder } from './ledger';

export const numbered = (count, changes = {}) =>
  Array.from({ length: count }, (_, index) => `${changes[index + 1] ?? `line ${index + 1}`}\n`).join('');

/** The owner's view of the task `t` in a ledger. */
export function reviewOf({ run, attempt }) {
  const owner = (name, input, context) => attempt(name, { slug: 't', ...input }, { caller: 'panel', ...context });
  const work = (scope, context) => run('panel.work', { slug: 't', scope }, { caller: 'panel', ...context });
  const diffs = (paths, input) => run('panel.diff', { slug: 't', paths, ...input }, { caller: 'panel' });
  return {
    owner,
    work,
    diffs,
    submit: (context) => run('submit', { slug: 't', summary: 'Done' }, context),
    accept: async (digest) => owner('accept', { digest, version: (await run('show', { slug: 't' })).version }),
    /** Every changed line, as `path +text`. A file with none is given by its kind. */
    async changed(scope) {
      const { files } = await work(scope);
      const all = await diffs(
        files.map(({ path }) => path),
        { scope, context: 0 },
      );
      return all.flatMap(({ path, hunks }, index) =>
        hunks?.length
          ? hunks.flat().map(({ kind, text }) => `${path} ${kind === 'added' ? '+' : '-'}${text}`)
          : `${path} (${files[index].content})`,
      );
    },
  };
}

/** A repository with one commit, and a ledger that git ignores. */
export async function repositoryToReview(files = {}) {
  const ledger = await newLedger({ home: tempFolder() });
  const all = { '.gitignore': '_todo\n*.log\n', 'a.txt': numbered(20), 'b.txt': 'b\n', ...files };
  for (const [path, content] of Object.entries(all)) write(ledger.root, path, content);
  commitAll(ledger.root, 'First');
  const start = (context) => ledger.run('claim', { slug: 't', title: 'T' }, context);
  return { ...ledger, ...reviewOf(ledger), start };
}
