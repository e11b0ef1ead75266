import * as z from 'zod/mini';
import type { SeenHolder } from '../../agents/sessions/holders';
import { ACTIONS, type Envelope } from '../../ledger/context/envelope';
import type { ListedRow } from '../../ledger/listing';
import type { showTask } from '../../ledger/show';
import { ANYONE, contracts, type Result, returns } from '../define';
import { about, between, flag, root, slug, state, word } from '../fields';

export const readingOperations = contracts('reading', {
  list: {
    summary: 'List open tasks.',
    input: z.strictObject({ root, status: about('Filter', z.optional(state)) }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<{
      root: string;
      tasks: (ListedRow & { branch?: string; holder?: SeenHolder })[];
      problems: string[];
    }>(),
  },

  show: {
    summary: 'Read a task.',
    input: z.strictObject({ root, slug }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<typeof showTask> & { holder?: SeenHolder }>(),
  },

  snapshot: {
    summary: 'Sum up the ledger.',
    input: z.strictObject({ root }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<{ root: string; snapshot: string }>(),
  },

  context: {
    summary: 'Page through the ledger.',
    input: z.strictObject({
      root,
      action: about('Part', z.enum(ACTIONS)),
      slug: about('For task', word),
      section: about('One heading of the task', word),
      archive: about('Read the closed task', flag),
      ref: about('For log', word),
      status: about('Filters tasks', word),
      limit: about('Rows in a page', between(1, 200)),
      cursor: about('Next page', word),
      max_bytes: about('The most to return', between(200, 32_768)),
    }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Envelope>(),
  },
});
