import { changePlan, readPlan, summaryOf } from '../../agents/sessions/plan';
import { fingerprint } from '../../fs/digest';
import type { Context, Handlers } from '../define';
import type { planOperations } from './contract';

/** A host that names no session gets one plan for each folder. */
const planId = ({ session, cwd }: Context) => session ?? `folder-${fingerprint(cwd)}`;

export const handlers: Handlers<typeof planOperations> = {
  'plan.write': (input, context) => changePlan(context.home, planId(context), input),

  'plan.read'(_input, context) {
    const todos = readPlan(context.home, planId(context));
    return { ...summaryOf(todos), todos };
  },
};
