import * as z from 'zod/mini';
import type { addTask } from '../../ledger/changes/add';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, PANEL, type Result, returns } from '../define';
import { root, title } from '../fields';

/** Adding a task without giving its slug. Deriving one needs large tables, which other changes should not load. */
export const quickAddOperations = contracts('quick-add', {
  'panel.add': {
    summary: 'Add a task from its title alone.',
    input: z.strictObject({ root: z.string(), title }),
    callers: PANEL,
    effect: 'writes',
    output: returns<Result<typeof addTask> & { root: string }>(),
  },

  'parked.promote': {
    summary: 'Turn a parked item into a task in a ledger.',
    input: z.strictObject({ root, id: title }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<{ slug: string }>>(),
  },
});
