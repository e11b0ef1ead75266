import * as z from 'zod/mini';
import { contracts, OWNER, returns } from '../define';

const session = z.strictObject({ id: z.string() });

export const resumeOperations = contracts('resume', {
  'agent.resume': {
    summary: 'Open your terminal on a session that has ended.',
    input: session,
    callers: OWNER,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },

  'agent.resume-command': {
    summary: 'Give the command that resumes a session that has ended.',
    input: session,
    callers: OWNER,
    effect: 'reads',
    output: returns<{ command: string }>(),
  },
});
