import { memoryOperations as operations } from '../../operations/memory/contract';
import { command } from '../command';
import { paint, table } from '../terminal';

const saved = ({ path, revision }: { path: string; revision: string }) => `Saved ${path}, now at revision ${revision}.`;

const warn = (message: string) => paint('yellow', message);

const status = command(operations['memory.status'], {
  examples: ['memory status'],
  print: ({ stores, warnings }) => [
    ...table(
      stores.map(({ target, exists, problem, characters, limit, path }) => [
        ['bold', target],
        problem ? ['yellow', 'unreadable'] : exists ? `${characters} of ${limit}` : 'none',
        ['dim', path],
      ]),
    ),
    ...warnings.map(warn),
  ],
});

export const commands = {
  memory: status,
  'memory status': status,
  'memory read': command(operations['memory.read'], {
    words: ['target'],
    examples: ['memory read project-memory', 'memory read user-memory --section Notes'],
    print: ({ content, truncated, ...rest }) =>
      content || !('sections' in rest)
        ? [content.trimEnd(), ...(truncated ? [warn('Cut short. Raise --limit.')] : [])]
        : table(rest.sections.map(({ line, heading, entries }) => [String(line), heading, ['dim', String(entries)]])),
  }),
  'memory search': command(operations['memory.search'], {
    words: ['query...'],
    examples: ['memory search deploy --scope all'],
    print: ({ hits, truncated, unreadable }) => [
      ...(hits.length === 0
        ? ['Nothing found.']
        : table(hits.map(({ path, line, text }) => [['dim', `${path}:${line}`], text]))),
      ...(truncated ? ['There are more. Raise --limit.'] : []),
      ...unreadable.map((problem) => warn(`Not searched: ${problem}`)),
    ],
  }),
  'memory append': command(operations['memory.append'], {
    words: ['target', 'text...'],
    examples: ['memory append project-memory "Deploys go out on Tuesdays" --section Releases'],
    print: saved,
  }),
  'memory edit': command(operations['memory.edit'], {
    words: ['target'],
    examples: ['memory edit project-memory --section Releases --match Tuesdays --replacement "Deploys go out daily"'],
    print: saved,
  }),
  'memory replace-section': command(operations['memory.replace-section'], {
    words: ['target'],
    examples: ['memory replace-section project-memory --section Releases --body "- Tag, then deploy"'],
    print: saved,
  }),
  'memory list-revisions': command(operations['memory.list-revisions'], {
    words: ['target'],
    examples: ['memory list-revisions project-memory'],
    print: ({ revisions }) =>
      revisions.length > 0
        ? table(revisions.map(({ name, bytes }) => [name, ['dim', `${bytes} bytes`]]))
        : 'No backups.',
  }),
  'memory restore': command(operations['memory.restore'], {
    words: ['target', 'name'],
    examples: ['memory restore project-memory <name> --expected-revision <revision>'],
    print: saved,
  }),
  'memory prune': command(operations['memory.prune'], {
    examples: ['memory prune --before-days 60', 'memory prune --dry-run=false'],
    print: (result) =>
      'pruned' in result
        ? [
            `Moved ${result.pruned.length} to ${result.archive}.`,
            ...result.failed.map(({ date, message }) => paint('red', `${date}: ${message}`)),
          ]
        : [
            ...result.candidates.map(({ name, problem }) => (problem ? `${name}  ${warn(problem)}` : name)),
            result.candidates.length > 0
              ? 'Add --dry-run=false to archive these daily notes.'
              : 'No daily note is old enough to archive.',
          ],
    isFailure: (result) => 'failed' in result && result.failed.length > 0,
  }),
};
