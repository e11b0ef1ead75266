import * as z from 'zod/mini';
import { readJson, updateJson } from '../../fs/json';
import { limits } from '../../fs/limits';
import { Refusal } from '../../text/refusal';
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

function check(steps: Step[], step: Step, asked: Step['status'] | undefined): void {
  const { id, dependsOn = [] } = step;
  if (dependsOn.includes(id)) throw new Refusal('dependency', `Task "${id}" cannot depend on itself`);
  const links = new Map([...steps, step].map((each) => [each.id, each.dependsOn ?? []]));
  const cycle = findCycle(id, (each) => links.get(each) ?? []);
  if (cycle) throw new Refusal('dependency', `Cyclic dependency detected for task "${id}": ${cycle.join(' → ')}`);
  const open = asked === 'in_progress' || asked === 'completed' ? unfinished(steps, step) : [];
  if (open.length > 0)
    throw new Refusal('dependency', `Task "${id}" is blocked by incomplete dependencies: ${open.join(', ')}`);
}

function applyChange(plan: Plan, { action, ...fields }: PlanChange): { message: string; item?: Step } {
  const { steps } = plan;
  if (action === 'clear') return { message: `Todo list cleared (${steps.splice(0).length} tasks removed)` };
  const known = steps.find(({ id }) => id === fields.id);
  if (action === 'update') {
    if (!fields.id) throw new Refusal('invalid', 'id is required for update action.');
    if (!known) throw new Refusal('not-found', `Task ${fields.id} not found. todo_read lists the ids.`);
    check(steps, { ...known, ...fields }, fields.status);
    Object.assign(known, fields);
    return { message: `Updated task ${known.id} -> ${known.status}`, item: known };
  }
  if (!fields.title) throw new Refusal('invalid', 'title is required for add action.');
  if (known) throw new Refusal('exists', `Task ID "${known.id}" already exists`);
  if (steps.length >= limits.listItems)
    throw new Refusal('too-large', `A plan has at most ${limits.listItems} steps. Clear it first.`);
  let { id } = fields;
  while (!id || steps.some((step) => step.id === id)) id = `todo_${++plan.lastNumber}`;
  const item: Step = { status: 'pending', ...fields, id, title: fields.title };
  check(steps, item, fields.status);
  steps.push(item);
  return { message: `Added task "${item.title}" [${id}]`, item };
}

export async function changePlan(home: string, id: string, change: PlanChange) {
  let result: ReturnType<typeof applyChange> = { message: '' };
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
  if (!collapsesFinished)
    return [
      ...active,
      ...steps.flatMap(({ status, title, id }) => (status === 'completed' ? oneLine(`- [x] ${title} (${id})`) : [])),
    ];
  const [completed, cancelled] = [countOf(steps, 'completed'), countOf(steps, 'cancelled')];
  const hidden = [completed > 0 && `✓ ${completed} completed`, cancelled > 0 && `✗ ${cancelled} cancelled`].filter(
    Boolean,
  );
  return hidden.length > 0 ? [...active, `(${hidden.join(', ')} hidden)`] : active;
}
