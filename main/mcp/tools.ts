import { toolAdvice } from '../agents/advice';
import { explainMessage, jsonWithoutMessages } from '../text/message';
import { refusal } from '../text/refusal';
import { firstBytes } from '../text/text';
import { MemoryPlaces } from '../memory/places';
import { call } from '../operations/call';
import { type Context, type Failure, failureOf, type Reply } from '../operations/define';
import { readSettings } from '../settings/settings';
import { inputFrom } from './arguments';
import { catalogue, type Tool } from './catalogue';
import type { Group } from './groups';
import { parametersOf } from './listing';

const REPLY_BYTES = 64_000;

/** Without `groups`: all of them, but memory only where it is in use. */
export function toolsFor(groups: Group[] | undefined, { home, env, cwd }: Context): Tool[] {
  const settings = readSettings(home);
  const hasMemory = groups?.includes('memory') ?? new MemoryPlaces(settings, env).isInUse(cwd);
  const off = [
    ...(settings.memorySearch ? [] : ['memory_search']),
    ...(settings.memoryPanelWrites ? [] : ['memory_list_revisions', 'memory_restore', 'memory_prune']),
  ];
  return catalogue.filter(
    ({ name, group }) => (group === 'memory' ? hasMemory : (groups?.includes(group) ?? true)) && !off.includes(name),
  );
}

async function callOperation(tool: Tool, given: Record<string, unknown>, context: Context): Promise<Reply<unknown>> {
  try {
    const input = inputFrom(tool.name, given, parametersOf(tool));
    const foreign = tool.hidden?.find((key) => key in input);
    if (foreign) throw refusal('mcp.no-parameter', { tool: tool.name, key: foreign });
    return await call(tool.operation, input, { ...context, advice: toolAdvice });
  } catch (error) {
    return failureOf(error);
  }
}

function failureText({ group }: Tool, { code, reason, details }: Failure): string {
  const message = explainMessage(reason, toolAdvice);
  if (group === 'memory') return JSON.stringify({ ok: false, code, message, ...details });
  if (group === 'plan') return JSON.stringify({ error: message });
  return code === 'invalid' ? `${message}. Correct the arguments and call again.`.replace('..', '.') : message;
}

export async function callTool(
  name: string,
  input: Record<string, unknown>,
  context: Context,
): Promise<{ text: string; isError: boolean }> {
  const tool = catalogue.find((each) => each.name === name);
  if (!tool) return { text: `There is no tool ${name}.`, isError: true };
  const reply = await callOperation(tool, input, context);
  const whole = reply.ok ? (tool.text?.(reply.value) ?? jsonWithoutMessages(reply.value)) : failureText(tool, reply);
  const text = firstBytes(whole, REPLY_BYTES);
  return {
    text: text === whole ? text : `${text}\n…[cut short: ask for one section or a smaller part]`,
    isError: !reply.ok || tool.isFailure?.(reply.value) === true,
  };
}
