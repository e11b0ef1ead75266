import * as z from 'zod/mini';
import type { commitLedger } from '../../ledger/commit';
import type { Changed } from '../change-ledger';
import { contracts, OWNER, type Result, returns } from '../define';
import { about, root, text } from '../fields';

export const commitOperations = contracts('commit', {
  commit: {
    summary: 'Commit the ledger’s files to git, and nothing else.',
    input: z.strictObject({ root, message: about('The commit message', z.optional(text)) }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Changed<Result<typeof commitLedger>>>(),
  },
});
