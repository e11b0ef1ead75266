import * as z from 'zod/mini';
import type { MessageRow } from '../../workspace/model/messages';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, OWNER, returns } from '../define';
import { root, slug, text } from '../fields';

export const messageOperations = contracts('messages', {
  tell: {
    summary: 'Send a message to the agent on a task, with no change of state.',
    input: z.strictObject({ root, slug, text }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<{ slug: string }>>(),
  },

  'agent.reply': {
    summary: 'Send a message to a session.',
    input: z.strictObject({ id: z.string(), text }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },

  'message.list': {
    summary: 'List the messages that are on their way or were lately delivered, with their states.',
    input: z.strictObject({}),
    callers: OWNER,
    effect: 'reads',
    output: returns<{ messages: MessageRow[] }>(),
  },

  'message.withdraw': {
    summary: 'Take back a message that has not been delivered. Its text stays in its task.',
    input: z.strictObject({ id: z.string() }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },

  'message.hand-over': {
    summary: 'Give a message that has not been delivered to another session.',
    input: z.strictObject({ id: z.string(), session: z.string() }),
    callers: OWNER,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },
});
