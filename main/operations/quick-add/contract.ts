import * as z from 'zod/mini';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, returns } from '../define';
import { root, title } from '../fields';

/** Adding a task without giving its slug. Deriving one needs large tables, which other changes should not load. */
export const quickAddOperations = contracts('quick-add', {
  'parked.promote': {
    summary: 'Turn a parked item into a task in a ledger.',
    input: z.strictObject({ root, id: title }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<{ slug: string }>>(),
  },
});
