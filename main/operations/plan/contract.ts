import * as z from 'zod/mini';
import { type changePlan, type Step, STEP_STATES, type summaryOf } from '../../agents/sessions/plan';
import { contracts, type Result, returns } from '../define';
import { about, listOf, title } from '../fields';

const AGENT = ['agent'] as const;

/** An agent's own steps, for hosts that have no task list. */
export const planOperations = contracts('plan', {
  'plan.write': {
    summary: 'Plan your steps (not tasks).',
    input: z.strictObject({
      action: about('Change', z.enum(['add', 'update', 'clear'])),
      id: about('Step id', z.optional(title)),
      title: about('Step', z.optional(title)),
      status: about('State', z.optional(z.enum(STEP_STATES))),
      category: about('Groups steps', z.optional(title)),
      dependsOn: about('Step ids', z.optional(listOf(title))),
    }),
    callers: AGENT,
    effect: 'writes',
    output: returns<Result<typeof changePlan>>(),
  },

  'plan.read': {
    summary: 'Read your plan.',
    input: z.strictObject({}),
    callers: AGENT,
    effect: 'reads',
    output: returns<Result<typeof summaryOf> & { todos: Step[] }>(),
  },
});
