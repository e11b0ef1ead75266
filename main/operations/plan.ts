import * as z from 'zod/mini';
import { fingerprint } from '../fs/digest';
import { changePlan, readPlan, STEP_STATES, summaryOf } from '../agents/sessions/plan';
import { type Context, define } from './define';
import { listOf, title } from './fields';

const AGENT = ['agent'] as const;

/** A host that names no session gets one plan for each folder. */
const planId = ({ session, cwd }: Context) => session ?? `folder-${fingerprint(cwd)}`;

export const planOperations = {
  'plan.write': define({
    summary: 'Add, update or clear steps in this session’s own plan. Outcomes belong in todo_add.',
    input: z.strictObject({
      action: z.enum(['add', 'update', 'clear']),
      id: z.optional(title),
      title: z.optional(title),
      status: z.optional(z.enum(STEP_STATES)),
      category: z.optional(title),
      dependsOn: z.optional(listOf(title)),
    }),
    callers: AGENT,
    run: (input, context) => changePlan(context.home, planId(context), input),
  }),

  'plan.read': define({
    summary: 'Read this session’s plan.',
    input: z.strictObject({}),
    callers: AGENT,
    run(_input, context) {
      const todos = readPlan(context.home, planId(context));
      return Promise.resolve({ ...summaryOf(todos), todos });
    },
  }),
};
