import * as z from 'zod/mini';
import type { Repository } from '../../workspace/model/repository';
import type { inboxOf } from '../../workspace/queries/inbox';
import { ANYONE, contracts, type Result, returns } from '../define';
import type { RemovableRow } from '../landing/contract';

/** Across all recent repositories. */
export const overviewOperations = contracts('overview', {
  inbox: {
    summary: 'List what waits for you in every recent repository.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<typeof inboxOf> & { removable: RemovableRow[] }>(),
  },

  repos: {
    summary: 'List the recent repositories.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'reads',
    output: returns<{ repos: Result<Repository['summary']>[] }>(),
  },
});
