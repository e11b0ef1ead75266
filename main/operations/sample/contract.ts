import * as z from 'zod/mini';
import { ANYONE, contracts, returns } from '../define';

export const sampleOperations = contracts('sample', {
  'sample.add': {
    summary: 'Add a sample repository, with tasks and agents to try things on.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'writes',
    output: returns<{ root: string; message: string }>(),
  },

  'sample.remove': {
    summary: 'Delete the sample, with its files and all that was recorded about it.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'writes',
    output: returns<{ message: string }>(),
  },
});
