import * as z from 'zod/mini';
import type { Hit } from '../../workspace/queries/search';
import { ANYONE, contracts, returns } from '../define';
import { about, between, flag, root, title } from '../fields';
import type { Message } from '../../text/message';

export const searchOperations = contracts('search', {
  search: {
    summary: 'Search tasks, other tools’ plans, the log, parked items and memory.',
    input: z.strictObject({
      root,
      text: title,
      all: about('In every repository', flag),
      limit: about('Most results', between(1, 1000)),
    }),
    callers: ANYONE,
    effect: 'reads-logs',
    output: returns<{
      hits: Hit[];
      hasMore: boolean;
      /** What could not be searched, in English and as messages. */
      unreadable: string[];
      reasons: Message[];
    }>(),
  },
});
