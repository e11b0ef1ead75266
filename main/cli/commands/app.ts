import * as z from 'zod/mini';
import { call } from '../../operations/call';
import { ANYONE, define } from '../../operations/define';
import { word } from '../../operations/fields';
import { overviewOperations } from '../../operations/overview/contract';
import { repoOperations as operations } from '../../operations/repos/contract';
import { sampleOperations } from '../../operations/sample/contract';
import { command, declined } from '../command';
import { launchApp, type LaunchRequest } from '../launch-app';
import { confirm, print, safeText, table } from '../terminal';

function launching(action: LaunchRequest['action'], summary: string, shape: { path?: typeof word } = {}) {
  return define({
    summary,
    input: z.strictObject(shape),
    callers: ANYONE,
    async run({ path }: { path?: unknown }) {
      await launchApp({ action, path: typeof path === 'string' ? path : undefined });
      return {};
    },
  });
}

export const commands = {
  open: command(launching('open', 'Show the panel, starting the app if need be.', { path: word }), {
    words: ['path'],
    examples: ['open', 'open .'],
  }),
  toggle: command(launching('toggle', 'Show or hide the panel.'), { examples: ['toggle'] }),
  quit: command(launching('quit', 'Quit the app.'), { examples: ['quit'] }),

  repos: command(overviewOperations.repos, {
    examples: ['repos'],
    print: ({ repos }) =>
      repos.length === 0
        ? 'No repositories yet. Add one with "ledgerbar repos add <path>".'
        : table(
            repos.map(({ name, status, counts, root }) => [
              ['bold', name],
              status === 'ready' ? `${counts.review} to review, ${counts.doing} doing` : ['yellow', status],
              ['dim', root],
            ]),
          ),
  }),
  'repos add': command(operations['repos.add'], { words: ['path'], examples: ['repos add .'] }),
  'repos remove': command(operations['repos.remove'], { words: ['path'], examples: ['repos remove .'] }),
  'repos scan': command(operations['repos.scan'], { words: ['path'], examples: ['repos scan ~/code'] }),

  'sample add': command(sampleOperations['sample.add'], { examples: ['sample add'] }),
  'sample remove': command(sampleOperations['sample.remove'], { examples: ['sample remove'] }),

  trust: command(operations.trust, {
    words: ['link'],
    examples: ['trust _todo', 'trust _todo --remove'],
    hidden: ['preview', 'target'],
    asks: true,
    async run(input, context, isAgreed) {
      if (isAgreed || input.remove) return call(operations.trust, input, context);
      const preview = await call(operations.trust, { ...input, preview: true }, context);
      if (!preview.ok) return preview;
      print(safeText(preview.value.message));
      if (!(await confirm('Let Ledgerbar and your agents read and write there?'))) return declined();
      return call(operations.trust, { ...input, target: preview.value.target }, context);
    },
  }),
};
