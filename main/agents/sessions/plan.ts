import * as z from 'zod/mini';
import { readJson, updateJson } from '../../fs/json';
import { limits } from '../../fs/limits';
import { refusal } from '../../text/refusal';
import { oneLine } from '../../text/text';
import { findCycle } from '../../ledger/cycle';
import { makeSessionsFolder, sessionFile } from './journal';

export const STEP_STATES = ['pending', 'in_progress', 'completed', 'cancelled'] as const;

const stepSchema = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(STEP_STATES),
  category: z.optional(z.string()),
  dependsOn: z.optional(z.array(z.string())),
});
const planSchema = z.object({ lastNumber: z.number(), steps: z.array(stepSchema) });

export type Step = z.infer<typeof stepSchema>;
type Plan = z.infer<typeof planSchema>;
export type PlanChange = Partial<Step> & { action: 'add' | 'update' | 'clear' };

const isActive = ({ status }: Step) => status === 'pending' || status === 'in_progress';
const countOf = (steps: Step[], status: Step['status']) => steps.filter((step) => step.status === status).length;

export const readPlan = (home: string, id: string): Step[] =>
  readJson(sessionFile(home, id, 'plan.json'), planSchema)?.steps ?? [];

export const summaryOf = (steps: Step[]) => ({
  total: steps.length,
  active: steps.filter(isActive).length,
  completed: countOf(steps, 'completed'),
});

function unfinished(steps: Step[], { dependsOn = [] }: Step): string[] {
  return dependsOn.filter((id) => steps.find((step) => step.id === id)?.status !== 'completed');
}

/** `asked` is the status that this change sets, if it sets one. */
function assertDependenciesAllow(steps: Step[], step: Step, asked: Step['status'] | undefined): void {
  const { id, dependsOn = [] } = step;
  if (dependsOn.includes(id)) throw refusal('agents.step-needs-itself', { id });
  const links = new Map([...steps, step].map((each) => [each.id, each.dependsOn ?? []]));
  const cycle = findCycle(id, (each) => links.get(each) ?? []);
  if (cycle) throw refusal('agents.step-cycle', { id, cycle });
  const open = asked === 'in_progress' || asked === 'completed' ? unfinished(steps, step) : [];
  if (open.length > 0) throw refusal('agents.step-blocked', { id, open });
}

interface Outcome {
  /** For the agent. */
  message: string;
  item?: Step;
}

function updateStep({ steps }: Plan, fields: Partial<Step>): Outcome {
  if (!fields.id) throw refusal('agents.step-needs-id');
  const step = steps.find(({ id }) => id === fields.id);
  if (!step) throw refusal('agents.no-such-step', { id: fields.id });
  assertDependenciesAllow(steps, { ...step, ...fields }, fields.status);
  Object.assign(step, fields);
  return { message: `Updated task ${step.id} -> ${step.status}`, item: step };
}

function addStep(plan: Plan, fields: Partial<Step>): Outcome {
  const { steps } = plan;
  const isTaken = (id: string) => steps.some((step) => step.id === id);
  let { id } = fields;
  if (!fields.title) throw refusal('agents.step-needs-title');
  if (id && isTaken(id)) throw refusal('agents.step-exists', { id });
  if (steps.length >= limits.listItems) throw refusal('agents.plan-too-long', { most: limits.listItems });
  while (!id || isTaken(id)) {
    plan.lastNumber++;
    id = `todo_${plan.lastNumber}`;
  }
  const item: Step = { status: 'pending', ...fields, id, title: fields.title };
  assertDependenciesAllow(steps, item, fields.status);
  steps.push(item);
  return { message: `Added task "${item.title}" [${id}]`, item };
}

function applyChange(plan: Plan, { action, ...fields }: PlanChange): Outcome {
  if (action === 'add') return addStep(plan, fields);
  if (action === 'update') return updateStep(plan, fields);
  const removed = plan.steps.length;
  plan.steps = [];
  return { message: `Todo list cleared (${removed} tasks removed)` };
}

export async function changePlan(home: string, id: string, change: PlanChange) {
  let result: Outcome = { message: '' };
  makeSessionsFolder(home);
  const { steps } = await updateJson(
    sessionFile(home, id, 'plan.json'),
    planSchema,
    (plan = { lastNumber: 0, steps: [] }) => {
      result = applyChange(plan, change);
      return plan;
    },
  );
  return { ...result, summary: summaryOf(steps) };
}

export function planLines(steps: Step[], collapsesFinished: boolean): string[] {
  const active = steps.filter(isActive).map((step) => {
    const open = unfinished(steps, step);
    const parts = [
      step.category && `[${step.category}]`,
      step.title,
      `(${step.id})`,
      open.length > 0 && `(blocked by: ${open.join(', ')})`,
    ];
    return oneLine(`- [${step.status === 'in_progress' ? '▶' : ' '}] ${parts.filter(Boolean).join(' ')}`);
  });
  if (!collapsesFinished) {
    const done = steps.filter(({ status }) => status === 'completed');
    return [...active, ...done.map(({ title, id }) => oneLine(`- [x] ${title} (${id})`))];
  }
  const completed = countOf(steps, 'completed');
  const cancelled = countOf(steps, 'cancelled');
  const hidden = [completed > 0 && `✓ ${completed} completed`, cancelled > 0 && `✗ ${cancelled} cancelled`].filter(
    Boolean,
  );
  return hidden.length > 0 ? [...active, `(${hidden.join(', ')} hidden)`] : active;
}
