import type { HookRequest } from '../hosts/host';
import { describeTools } from '../mcp/listing';
import { callTool, toolsFor } from '../mcp/tools';
import type { Context } from '../operations/define';
import { readSettings } from '../settings/settings';

type ToolRequest = Extract<HookRequest, { kind: 'list-tools' | 'call-tool' }>;

/** Gives the MCP server's tools to a host that takes them as its own. */
export async function serveTools(request: ToolRequest, context: Context): Promise<object> {
  if (request.kind === 'call-tool') return request.encode(await callTool(request.name, request.input, context));
  const tools = toolsFor(undefined, context).filter(({ group }) => !request.withoutGroups.includes(group));
  return request.encode(describeTools(tools, 'brief'), readSettings(context.home));
}
