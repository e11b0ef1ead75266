import { hookedSession } from '../../agents/sessions/claimant';
import { changePlan, readPlan, summaryOf } from '../../agents/sessions/plan';
import { fingerprint } from '../../fs/digest';
import { SHELL_VARIABLES } from '../../hosts/list';
import type { Context, Handlers } from '../define';
import type { planOperations } from './contract';

/** A host that names no session, and has no hooks to tell it by, gets one plan for each folder. */
function planId(context: Context): string {
  const session = context.session ?? (context.hasHooks ? hookedSession(context, SHELL_VARIABLES)?.id : undefined);
  return session ?? `folder-${fingerprint(context.cwd)}`;
}

export const handlers: Handlers<typeof planOperations> = {
  'plan.write': (input, context) => changePlan(context.home, planId(context), input),

  'plan.read'(_input, context) {
    const todos = readPlan(context.home, planId(context));
    return { ...summaryOf(todos), todos };
  },
};
