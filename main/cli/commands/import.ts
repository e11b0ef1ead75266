import { call } from '../../operations/call';
import type { Context, Reply } from '../../operations/define';
import { importOperations, type ImportReport } from '../../operations/import/contract';
import { command, declined, type Input } from '../command';
import { outcomeLine, previewLines, tasksText } from '../print-import';
import { confirm, isInteractive, print, safeCopy } from '../terminal';

const operation = importOperations['source.import'];

type Outcome = ImportReport & { isShown?: boolean };

/** Shows what would be added, asks, and adds exactly that. With nobody to ask, it only shows. */
async function importAsShown(input: Input, context: Context, isAgreed: boolean): Promise<Reply<Outcome>> {
  if (isAgreed || input.dry_run) return call(operation, input, context);
  const preview = await call(operation, { ...input, dry_run: true }, context);
  if (!preview.ok || !isInteractive() || preview.value.added.length === 0) return preview;
  const { added, digest } = preview.value;
  print(previewLines(safeCopy(preview.value)));
  if (!(await confirm(`Add ${tasksText(added.length)}?`))) return declined();
  const reply = await call(operation, { ...input, digest }, context);
  return reply.ok ? { ...reply, value: { ...reply.value, isShown: true } } : reply;
}

export const commands = {
  import: command<Outcome>(operation, {
    words: ['path'],
    examples: ['import TODO.md', 'import openspec --dry-run', 'import .beads --yes'],
    hidden: ['digest'],
    asks: true,
    run: importAsShown,
    print: (report) => [...(report.isShown ? [] : previewLines(report)), outcomeLine(report)],
    json: (report) => ({ ...report, isShown: undefined, digest: undefined }),
  }),
};
