import { readFileSync, writeFileSync } from 'node:fs';
import { errorMessage, unlessFailed } from '../text/refusal';
import { processContext } from '../operations/process-context';
import { Journal } from '../agents/sessions/journal';
import { HOOKED_HOSTS, type HookedHost } from '../agents/sessions/session';
import type { Hook, HookInput, Verdict } from './hook';

const turns = () => import('./turn');
const afterTool = async (hook: Hook) => (await import('./after-tool')).afterTool(hook);

const handlers: Record<string, ((hook: Hook) => Promise<Verdict>) | undefined> = {
  SessionStart: async (hook) => (await turns()).startSession(hook),
  UserPromptSubmit: async (hook) => (await turns()).startTurn(hook),
  Section: async (hook) => (await turns()).residentSection(hook),
  PreToolUse: async (hook) => (await import('./guard')).beforeTool(hook),
  PostToolUse: afterTool,
  PostToolUseFailure: afterTool,
  PermissionRequest: ({ journal }) => Promise.resolve(journal.set({ status: 'waiting' })).then(() => undefined),
  Stop: async (hook) => (await import('./end')).endTurn(hook),
  SessionEnd: async (hook) => (await import('./end')).endSession(hook),
};

function replyTo(hookEventName: string, verdict: NonNullable<Verdict>): object {
  if ('answer' in verdict) return { decision: 'block', reason: verdict.answer };
  const fields =
    'add' in verdict
      ? { additionalContext: verdict.add }
      : { permissionDecision: 'deny', permissionDecisionReason: verdict.deny };
  return { hookSpecificOutput: { hookEventName, ...fields } };
}

async function handle(host: HookedHost, input: HookInput): Promise<object | undefined> {
  const { hook_event_name: event = '', session_id: session } = input;
  const context = { ...processContext('agent'), ...(input.cwd && { cwd: input.cwd }), session };
  if (host === 'dsh' && (event === 'ListTools' || event === 'CallTool'))
    return (await import('./dsh-tools')).serveDsh(input, context);
  const handler = Object.hasOwn(handlers, event) ? handlers[event] : undefined;
  if (!handler || !session) return undefined;

  const journal = new Journal(context.home, session, context.now);
  const verdict = await handler({ host, input, journal, context: { ...context, waitMs: 0 } });
  // In a read-only sandbox the guards and the context still work.
  unlessFailed(() => journal.save());
  return verdict && replyTo(event, verdict);
}

/** Whatever goes wrong, it exits 0 with no reply, so that the agent's turn goes on. */
export async function runHook(name: string): Promise<void> {
  try {
    const host = HOOKED_HOSTS.find((each) => each === name);
    if (!host && name !== 'scan')
      throw new Error(`A hook is for one of ${HOOKED_HOSTS.join(', ')}. "ledgerbar connect" sets it up.`);
    // The decoder drops the byte order mark that hosts on Windows put first.
    const input: unknown = JSON.parse(new TextDecoder().decode(readFileSync(0)));
    if (!host) return await (await import('./scan-worker')).runScan(input);
    const reply = await handle(host, input as HookInput);
    if (reply) writeFileSync(1, JSON.stringify(reply));
  } catch (error) {
    process.stderr.write(`ledgerbar hook: ${errorMessage(error)}\n`);
  }
}
