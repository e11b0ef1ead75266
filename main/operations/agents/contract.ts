import * as z from 'zod/mini';
import type { ListedAgent } from '../../workspace/queries/agents';
import { ANYONE, contracts, OWNER, PANEL, returns } from '../define';

export const agentOperations = contracts('agents', {
  agents: {
    summary: 'List the open agent sessions in every folder.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'reads',
    output: returns<{ agents: ListedAgent[] }>(),
  },

  'agent.permit': {
    summary: 'Allow a permission request once, or deny it.',
    input: z.strictObject({ id: z.string(), request: z.string(), allow: z.boolean() }),
    callers: PANEL,
    effect: 'writes',
    output: returns<object>(),
  },

  'agent.dismiss': {
    summary: 'Take what a session waits for out of the Inbox, without answering it.',
    input: z.strictObject({ id: z.string() }),
    callers: OWNER,
    effect: 'writes',
    output: returns<object>(),
  },
});
