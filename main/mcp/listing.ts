// What `tools/list` says. Every byte of it is sent with each of an agent's requests.
import * as z from 'zod/mini';
import { HOSTS } from '../hosts/list';
import type { Operation } from '../operations/define';
import type { Parameters } from './arguments';
import type { Tool } from './catalogue';

/** Some hosts show only the names of other tools until the model searches for them. */
const ALWAYS_LOADED = ['todo_start', 'todo_ask', 'todo_submit'];
const ALWAYS_LOAD_META = Object.fromEntries(HOSTS.flatMap(({ mcp }) => Object.entries(mcp?.alwaysLoadMeta ?? {})));

/** These close or delete something. What the others replace is kept in the log or in a backup. */
const DESTRUCTIVE = ['todo_complete', 'todo_archive', 'todo_remove', 'todo_write', 'memory_restore', 'memory_prune'];

/** A brief list describes `root` only where work begins. The other tools take it too. */
const WITH_ROOT = ['todo_start', 'todo_init', 'todo_snapshot'];

/** The parameters that a brief list only names, in the tool's description. */
const SELDOM_USED: Partial<Record<string, string[]>> = {
  todo_init: ['language'],
  todo_add: ['description', 'subtasks', 'blocker', 'files', 'blocker_cause', 'language'],
  todo_edit: ['blocker', 'files'],
  todo_status: ['blocker_cause'],
  todo_checkpoint: ['files'],
  todo_complete: ['files', 'legacy'],
  todo_archive: ['files'],
  todo_context: ['section', 'archive', 'status', 'limit'],
  todo_write: ['category', 'dependsOn', 'clear'],
  update_item: ['title', 'kind', 'body', 'clear'],
};

export const isReadOnly = (operation: Operation): boolean => 'effect' in operation && operation.effect !== 'writes';

export function parametersOf({ operation, hidden = [], clearable }: Tool): Parameters {
  const { properties = {}, required } = z.toJSONSchema(operation.input, { io: 'input' });
  const shown = Object.entries(properties as Parameters['properties']).filter(([key]) => !hidden.includes(key));
  if (clearable) {
    shown.push(['clear', { type: 'array', items: { type: 'string', enum: clearable }, description: 'To erase' }]);
  }
  return { properties: Object.fromEntries(shown), required };
}

/**
 * A tool with no hints counts as destructive, which is right for those that are. Hosts may also ask before a write that
 * could reach outside the machine, so the other writes say that they do not.
 */
function annotationsOf({ name, operation }: Tool) {
  if (isReadOnly(operation)) return { annotations: { readOnlyHint: true } };
  return DESTRUCTIVE.includes(name) ? {} : { annotations: { destructiveHint: false, openWorldHint: false } };
}

function describeTool(tool: Tool, detail: 'brief' | 'whole') {
  const { name, group, operation } = tool;
  const { properties, required } = parametersOf(tool);
  const onlyNamed = detail === 'brief' ? (SELDOM_USED[name] ?? []) : [];
  const hasRoot = detail === 'whole' || group !== 'ledger' || WITH_ROOT.includes(name);
  const fields = Object.entries(properties)
    .filter(([key]) => !onlyNamed.includes(key) && (key !== 'root' || hasRoot))
    .map(([key, { minimum, maximum, ...schema }]) => [key, schema] as const);
  return {
    name,
    description: operation.summary + (onlyNamed.length > 0 ? ` Also: ${onlyNamed.join(', ')}` : ''),
    inputSchema: {
      type: 'object' as const,
      properties: Object.fromEntries(fields) as Record<string, Record<string, string>>,
      ...(required && { required }),
    },
    ...annotationsOf(tool),
    ...(ALWAYS_LOADED.includes(name) && { _meta: ALWAYS_LOAD_META }),
  };
}

/** A tool takes the same parameters however it is listed. */
export function describeTools(tools: Tool[], detail: 'brief' | 'whole') {
  return tools.map((tool) => describeTool(tool, detail));
}
