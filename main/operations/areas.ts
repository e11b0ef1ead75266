import type * as z from 'zod/mini';
import type { Area, Context, Operation } from './define';

type Handler = (input: never, context: Context) => unknown;

/** An area's handlers are loaded on first use, so that a command pays only for its own code. */
const areas: Record<Area, () => Promise<{ handlers: Record<string, Handler> }>> = {
  agents: () => import('./agents/handlers'),
  alarms: () => import('./alarms/handlers'),
  briefs: () => import('./briefs/handlers'),
  claims: () => import('./claims/handlers'),
  commit: () => import('./commit/handlers'),
  connect: () => import('./connect/handlers'),
  doctor: () => import('./doctor/handlers'),
  import: () => import('./import/handlers'),
  landing: () => import('./landing/handlers'),
  memory: () => import('./memory/handlers'),
  'memory-editor': () => import('./memory-editor/handlers'),
  messages: () => import('./messages/handlers'),
  overview: () => import('./overview/handlers'),
  panel: () => import('./panel/handlers'),
  parked: () => import('./parked/handlers'),
  plan: () => import('./plan/handlers'),
  'quick-add': () => import('./quick-add/handlers'),
  reading: () => import('./reading/handlers'),
  repos: () => import('./repos/handlers'),
  resume: () => import('./resume/handlers'),
  review: () => import('./review/handlers'),
  sample: () => import('./sample/handlers'),
  scan: () => import('./scan/handlers'),
  search: () => import('./search/handlers'),
  sources: () => import('./sources/handlers'),
  'source-views': () => import('./source-views/handlers'),
  start: () => import('./start/handlers'),
  tasks: () => import('./tasks/handlers'),
  work: () => import('./work/handlers'),
};

/** Runs an operation on input that has been checked. */
export async function runHandler<Schema extends z.ZodMiniObject, Output>(
  operation: Operation<Schema, Output>,
  input: z.output<Schema>,
  context: Context,
): Promise<Output> {
  if ('run' in operation) return operation.run(input, context);
  const { handlers } = await areas[operation.area]();
  // `Handlers` has checked each area against its contracts.
  const handler = handlers[operation.name] as (input: z.output<Schema>, context: Context) => Output | Promise<Output>;
  return handler(input, context);
}
