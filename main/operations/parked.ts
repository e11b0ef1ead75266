import * as z from 'zod/mini';
import { DECISIONS } from '../parked/decisions';
import { KINDS, STATUSES } from '../parked/item';
import { ANYONE, define, OWNER, PANEL } from './define';
import { anyText, flag, root, text, title } from './fields';

const handlers = () => import('./parked-handlers');
const id = title;
const kind = z.enum(KINDS);

export const parkedOperations = {
  'parked.add': define({
    summary: 'Park real work that is deferred, proposed or to be discussed. To change an item, use update_item.',
    input: z.strictObject({ root, title: text, kind, body: z.optional(anyText) }),
    callers: ANYONE,
    run: async (input, context) => (await handlers()).park(input, context),
  }),

  'parked.list': define({
    summary: 'List open parked items.',
    input: z.strictObject({ root, scope: z.optional(z.enum(['project', 'all'])), closed: flag }),
    callers: ANYONE,
    run: async (input, context) => (await handlers()).list(input, context),
  }),

  'parked.show': define({
    summary: 'Read a parked item and its notes.',
    input: z.strictObject({ id }),
    callers: ANYONE,
    run: async (input, context) => (await handlers()).show(input.id, context),
  }),

  'parked.update': define({
    summary: 'Change a parked item or add a note. Close it in the turn that finishes it.',
    input: z.strictObject({
      id,
      status: z.optional(z.enum(STATUSES)),
      title: z.optional(text),
      kind: z.optional(kind),
      body: z.optional(anyText),
      note: z.optional(text),
    }),
    callers: ANYONE,
    run: async (input, context) => (await handlers()).update(input, context),
  }),

  'parked.decide': define({
    summary: 'Approve, reject, finish, drop or reopen a parked item.',
    input: z.strictObject({ id, decision: z.enum(DECISIONS), note: z.optional(text) }),
    callers: ANYONE,
    run: async (input, context) => (await handlers()).decide(input, context),
  }),

  'parked.merge': define({
    summary: 'Copy all the text of one item into another, and drop the first.',
    input: z.strictObject({ id, into: id }),
    callers: OWNER,
    run: async (input, context) => (await handlers()).merge(input, context),
  }),

  'parked.undo': define({
    summary: 'Put back exactly what a decision or a merge changed.',
    input: z.strictObject({ token: z.string() }),
    callers: PANEL,
    run: async (input, context) => (await handlers()).undo(input.token, context),
  }),

  'parked.delete': define({
    summary: 'Delete a dropped item for good.',
    input: z.strictObject({ id }),
    callers: OWNER,
    run: async (input, context) => (await handlers()).remove(input.id, context),
  }),

  'parked.queue': define({
    summary: 'Hand an item to the agent at its next turn in that repository.',
    input: z.strictObject({ id, cancel: flag }),
    callers: OWNER,
    run: async (input, context) => (await handlers()).queue(input.id, !input.cancel, context),
  }),

  'parked.promote': define({
    summary: 'Turn a parked item into a task in a ledger.',
    input: z.strictObject({ root, id }),
    callers: ANYONE,
    run: async (input, context) => (await handlers()).promote(input, context),
  }),

  'parked.rows': define({
    summary: 'Every parked item of one repository, or of all.',
    input: z.strictObject({ repo: z.optional(z.string()) }),
    callers: PANEL,
    run: async (input, context) => (await handlers()).rows(input.repo, context),
  }),

  'scan.last': define({
    summary: 'How the last end-of-turn scan went.',
    input: z.strictObject({}),
    callers: ANYONE,
    run: async (_input, { home }) => ({ last: (await import('../parked/scan/last-scan')).readLastScan(home) }),
  }),
};
