import { call } from '../../operations/call';
import { landingOperations as operations } from '../../operations/landing/contract';
import { command, declined } from '../command';
import { confirm, print, safeCopy } from '../terminal';

export const commands = {
  'landing ask': command(operations['landing.ask'], {
    words: ['slug', 'land'],
    examples: ['landing ask refund-api merge', 'landing ask refund-api pr'],
  }),

  'landing dismiss': command(operations['landing.dismiss'], {
    words: ['slug'],
    examples: ['landing dismiss refund-api'],
  }),

  'landing remove-worktree': command(operations['landing.remove-worktree'], {
    words: ['slug'],
    examples: ['landing remove-worktree refund-api'],
    hidden: ['ignored'],
    asks: true,
    async run(input, context, isAgreed) {
      const found = await call(operations['landing.worktree'], input, context);
      if (!found.ok) return found;
      if (!isAgreed) {
        const { path, ignored } = safeCopy(found.value);
        if (ignored.length > 0) print(['These ignored files go with it:', ...ignored.map((each) => `  ${each}`)]);
        if (!(await confirm(`Remove the worktree ${path}?`))) return declined();
      }
      return call(operations['landing.remove-worktree'], { ...input, ignored: found.value.ignored }, context);
    },
  }),
};
