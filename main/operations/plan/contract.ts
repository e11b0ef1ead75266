import * as z from 'zod/mini';
import { type changePlan, type Step, STEP_STATES, type summaryOf } from '../../agents/sessions/plan';
import { contracts, type Result, returns } from '../define';
import { about, listOf, title } from '../fields';

const AGENT = ['agent'] as const;

/** An agent's own steps, for hosts that have no task list. */
export const planOperations = contracts('plan', {
  'plan.write': {
    summary: 'Add, update or clear steps in this session’s own plan. Outcomes belong in todo_add.',
    input: z.strictObject({
      action: z.enum(['add', 'update', 'clear']),
      id: z.optional(title),
      title: z.optional(title),
      status: z.optional(z.enum(STEP_STATES)),
      category: z.optional(title),
      dependsOn: about('Step ids', z.optional(listOf(title))),
    }),
    callers: AGENT,
    effect: 'writes',
    output: returns<Result<typeof changePlan>>(),
  },

  'plan.read': {
    summary: 'Read this session’s plan.',
    input: z.strictObject({}),
    callers: AGENT,
    effect: 'reads',
    output: returns<Result<typeof summaryOf> & { todos: Step[] }>(),
  },
});
