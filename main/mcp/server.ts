import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../package.json';
import { rulesText } from '../agents/context/rules';
import { type Receipt, releaseAll } from '../agents/messages/receipt';
import type { Context } from '../operations/define';
import { sessionOfCall } from '../agents/sessions/caller';
import { endServerSession } from '../agents/sessions/claimant';
import { SessionCache } from '../agents/sessions/journal';
import { sessionOfUnnamedCall } from '../agents/sessions/unnamed-call';
import { findHost, HOSTS } from '../hosts/list';
import { HOOK_TOOL } from '../hosts/protocol/hook-tool';
import { TaskCache } from '../ledger/task-cache';
import { faultNotice, loadSettings } from '../settings/settings';
import { unlessFailed } from '../text/refusal';
import type { Tool } from './catalogue';
import type { Group } from './groups';
import { answerHookCall } from './hook-tool';
import { describeTools, isReadOnly } from './listing';
import { projectFolder } from './project';
import { settleOnceWritten } from './receipts';
import { callTool, toolsFor } from './tools';

/** Each host has its own way to say which session a call comes from. */
function sessionOf(meta: Record<string, unknown>, context: Context): string | undefined {
  const [origin] = HOSTS.flatMap(({ mcp }) => mcp?.originOf(meta, context.env) ?? []);
  return origin && sessionOfCall(origin, context);
}

/** Hosts say where a model's call comes from, and say no such thing of a hook's. */
function isFromModel(meta: Record<string, unknown>, { env }: Context): boolean {
  return HOSTS.some(({ mcp }) => mcp?.originOf(meta, env) !== undefined);
}

/** Finding the session means reading every live one, which tools that only read a ledger or use memory can do without. */
function needsSession({ group, operation }: Tool): boolean {
  return group === 'ledger' ? !isReadOnly(operation) : group !== 'memory';
}

/** A known host's id, or else the client's own name as one word, since it is written into task files. */
function clientName(given = ''): string {
  const name = given
    .toLowerCase()
    .replace(/[^\w.]+/g, '-')
    .slice(0, 40);
  return HOSTS.find(({ id }) => name.split('-').includes(id))?.id ?? (/\w/.test(name) ? name : 'mcp');
}

/** `hasHooks` leaves out the rules, which the hooks give, and lets the host send its hooks here. */
export function serveMcp(options: { groups: Group[] | undefined; hasHooks: boolean }, given: Context): void {
  const context = { ...given, taskCache: new TaskCache() };
  const instructions = options.hasHooks
    ? undefined
    : `${rulesText(true)}\nStart with todo_snapshot. Each ledger tool also takes root, the folder that you work in. Where there is no ledger, call todo_init only if the user asks.`;
  const id = `mcp-${crypto.randomUUID().slice(-12)}`;
  process.once('exit', () => unlessFailed(() => endServerSession(context, id)));
  const hookProcess = { context, parentPid: process.ppid, sessionCache: new SessionCache() };
  serveStdio(() => {
    const mcp = new McpServer({ name: 'ledgerbar', version }, { instructions });
    const { server } = mcp;
    server.registerCapabilities({ tools: {} });
    const inProject = async () => ({ ...context, cwd: await projectFolder(server, context) });
    server.setRequestHandler('tools/list', async () => ({
      tools: describeTools(toolsFor(options.groups, await inProject()), options.groups ? 'whole' : 'brief'),
    }));
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const meta = mcpReq._meta ?? {};
      const receipts: Receipt[] = [];
      if (params.name === HOOK_TOOL && options.hasHooks && !isFromModel(meta, context)) {
        const own = { ...hookProcess, context: { ...context, receipts } };
        const reply = await answerHookCall(params.arguments ?? {}, meta, own);
        if (reply) settleOnceWritten(receipts, mcpReq.signal);
        else releaseAll(receipts);
        return { content: [{ type: 'text', text: reply }] };
      }
      const input = params.arguments ?? {};
      const project = await inProject();
      const tool = toolsFor(options.groups, project).find(({ name }) => name === params.name);
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- clients of the 2025 protocols name themselves nowhere else
      const client = clientName(server.getClientVersion()?.name);
      const seen = findHost(client)?.hooks?.hasUnnamedCalls
        ? sessionOfUnnamedCall(params.name, input, context.home, context.now())
        : undefined;
      const caller = {
        // One server may serve several of a host's windows.
        cwd: seen?.callCwd ?? project.cwd,
        session: seen?.id ?? (tool && needsSession(tool) ? sessionOf(meta, context) : undefined),
        hasHooks: options.hasHooks,
        server: { id, client },
        receipts,
      };
      const { text, isError } = tool
        ? await callTool(params.name, input, { ...context, ...caller })
        : { text: `${params.name} is not one of this server's tools.`, isError: true };
      // In a part of its own, so that a reply that is JSON still parses.
      const notice = faultNotice(loadSettings(context.home).faults);
      const parts = notice ? [text, notice] : [text];
      if (isError) releaseAll(receipts);
      else settleOnceWritten(receipts, mcpReq.signal);
      return { content: parts.map((part) => ({ type: 'text' as const, text: part })), isError };
    });
    return mcp;
  });
}
