import { callTool, describeTools, toolsFor } from '../mcp/tools';
import type { Context } from '../operations/define';
import { readSettings } from '../settings/settings';
import type { HookInput } from './hook';

/** DSH gets the MCP server's tools as native ones. It has a plan tool of its own. */
export async function serveDsh(input: HookInput, context: Context): Promise<object> {
  if (input.hook_event_name === 'CallTool') return callTool(input.tool_name ?? '', input.tool_input ?? {}, context);
  const tools = describeTools(toolsFor(undefined, context).filter(({ group }) => group !== 'plan'));
  return { tools, order: readSettings(context.home).dshSectionOrder };
}
