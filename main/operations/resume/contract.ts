import * as z from 'zod/mini';
import { contracts, OWNER, returns } from '../define';

export const resumeOperations = contracts('resume', {
  'agent.resume': {
    summary: 'Open your terminal on a session that has ended.',
    input: z.strictObject({ id: z.string() }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },
});
