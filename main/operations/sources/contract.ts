import * as z from 'zod/mini';
import type { Source } from '../../sources/types';
import { COMMAND_LINE, contracts, returns } from '../define';
import { root } from '../fields';

interface ListedSource extends Pick<Source, 'tool' | 'path' | 'title' | 'done' | 'total'> {
  /** The plan, or one of its items, waits for a person. */
  awaitsPerson: boolean;
  /** What could not be read, in English. */
  errors: string[];
}

export const sourceOperations = contracts('sources', {
  sources: {
    summary: 'List the task files of other tools, with their progress.',
    input: z.strictObject({ root }),
    callers: COMMAND_LINE,
    effect: 'reads',
    output: returns<{ root: string; sources: ListedSource[] }>(),
  },
});
