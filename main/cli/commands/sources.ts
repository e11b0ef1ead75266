import type { OutputOf } from '../../operations/define';
import { sourceOperations } from '../../operations/sources/contract';
import { TOOL_NAMES } from '../../sources/tools';
import { listOf } from '../../text/format';
import { oneLine, shorten } from '../../text/text';
import { command } from '../command';
import { type Cell, paint, table } from '../terminal';

function sourceLines({ root, sources }: OutputOf<typeof sourceOperations.sources>): string[] {
  if (sources.length === 0) {
    const { checklist, ...tools } = TOOL_NAMES;
    const sought = listOf(['TODO.md', 'tasks/todo.md', ...Object.values(tools)]);
    return [`No task files of other tools in ${root}.`, `Looked for ${sought}.`];
  }
  const rows = sources.map(({ tool, path, title, done, total, awaitsPerson, errors }): Cell[] => [
    TOOL_NAMES[tool],
    total === 0 && errors.length > 0 ? ['red', '?'] : [done === total ? 'green' : 'blue', `${done}/${total}`],
    shorten(oneLine(title), 40),
    ['grey', oneLine(path)],
    ['magenta', awaitsPerson ? 'waits for a person' : ''],
  ]);
  const errors = sources.flatMap((source) => source.errors).map((error) => paint('red', oneLine(error)));
  return [...table(rows), ...(errors.length > 0 ? ['', ...errors] : [])];
}

export const commands = {
  sources: command(sourceOperations.sources, { examples: ['sources', 'sources --json'], print: sourceLines }),
};
