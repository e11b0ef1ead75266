import * as z from 'zod/mini';
import type * as actions from '../../parked/actions';
import { DECISIONS } from '../../parked/decisions';
import { KINDS, STATUSES } from '../../parked/item';
import type { parkedRow } from '../../workspace/model/parked-rows';
import { ANYONE, contracts, OWNER, PANEL, type Result, returns } from '../define';
import { about, anyText, flag, root, text, title } from '../fields';

const id = about('Item id', title);
const kind = z.enum(KINDS);
const body = about('Details', z.optional(anyText));

export const parkedOperations = contracts('parked', {
  'parked.add': {
    summary: 'Park work for later.',
    input: z.strictObject({ root, title: about('One line', text), kind: about('Why', kind), body }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<typeof actions.park>>(),
  },

  'parked.list': {
    summary: 'List parked items.',
    input: z.strictObject({
      root,
      scope: about('Whose', z.optional(z.enum(['project', 'all']))),
      closed: about('List the closed ones instead', flag),
    }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<typeof actions.list>>(),
  },

  'parked.show': {
    summary: 'Read a parked item.',
    input: z.strictObject({ id }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<typeof actions.show<Result<typeof parkedRow>>>>(),
  },

  'parked.update': {
    summary: 'Edit or close a parked item.',
    input: z.strictObject({
      id,
      status: about('State', z.optional(z.enum(STATUSES))),
      title: about('One line', z.optional(text)),
      kind: about('Why it is parked', z.optional(kind)),
      body,
      note: about('To add', z.optional(text)),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<typeof actions.update>>(),
  },

  'parked.decide': {
    summary: 'Approve, reject, finish, drop or reopen a parked item.',
    input: z.strictObject({ id, decision: z.enum(DECISIONS), note: about('To add to the item', z.optional(text)) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<typeof actions.decide>>(),
  },

  'parked.merge': {
    summary: 'Copy all the text of one item into another, and drop the first.',
    input: z.strictObject({ id, into: about('The item that stays', title) }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Result<typeof actions.merge>>(),
  },

  'parked.undo': {
    summary: 'Put back exactly what a decision or a merge changed.',
    input: z.strictObject({ token: z.string() }),
    callers: PANEL,
    effect: 'writes',
    output: returns<Result<typeof actions.undo>>(),
  },

  'parked.delete': {
    summary: 'Delete a dropped item for good.',
    input: z.strictObject({ id }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Result<typeof actions.remove>>(),
  },

  'parked.queue': {
    summary: 'Hand an item to the agent at its next turn in that repository.',
    input: z.strictObject({ id, cancel: about('Take it out of the queue', flag) }),
    callers: OWNER,
    effect: 'writes',
    output: returns<Result<typeof actions.queue>>(),
  },
});
