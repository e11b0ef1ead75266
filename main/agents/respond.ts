import { isRunning } from '../fs/lock-owner';
import { unlessFailed } from '../text/refusal';
import { beginChecks, collectExitCodes } from './accounting/checks';
import type { ActiveSession, HostTraits, Runtime } from './active-session';
import { type AgentEvent, type EventOf, PROCEED, type Verdict } from './events';
import { Journal } from './sessions/journal';
import { openDialog, trackAfter, trackBefore } from './waiting/track';

/** Our tools and commands cannot tell a subagent's call from its session's, so the hook before the call notes it. */
function noteCaller({ journal }: ActiveSession, { call, isSubagent = false }: EventOf<'before-tool'>): void {
  const mayBeOurs = call.kind === 'our-tool' || (call.kind === 'shell' && call.command.includes('ledgerbar'));
  if (mayBeOurs && isSubagent !== Boolean(journal.session.isLastCallSubagents)) {
    journal.set({ isLastCallSubagents: isSubagent });
  }
}

/** Two events come with every tool call, so each event loads only the code that it needs. */
async function decide(event: AgentEvent, active: ActiveSession): Promise<Verdict> {
  switch (event.kind) {
    case 'before-tool':
      noteCaller(active, event);
      return (await import('./guards/before-tool')).beforeTool(active, event.call);
    case 'after-tool':
      return (await import('./accounting/after-tool')).afterTool(active, event);
    case 'session-start':
      return (await import('./turns/start')).startSession(active, event);
    case 'prompt':
      return (await import('./turns/start')).startTurn(active, event);
    case 'section':
      return (await import('./turns/start')).residentSection(active, event);
    case 'permission-request':
      return openDialog(active, event);
    case 'turn-cut-short':
      return PROCEED;
    case 'turn-end':
      return (await import('./turns/end')).endTurn(active, event);
    case 'session-end':
      return (await import('./turns/end')).endSession(active);
  }
}

/** The way into the agent policy. It keeps nothing between events but the session's files. */
export async function respondTo(
  event: AgentEvent,
  session: { id: string; host: HostTraits },
  runtime: Runtime,
): Promise<Verdict> {
  const journal = new Journal(runtime.home, session.id, runtime.now, runtime.sessionCache);
  // Some hosts' processes are found only at a session's start.
  const { pid } = journal.session;
  const hostPid = runtime.hostPid ?? (event.kind !== 'session-start' && isRunning(pid) ? pid : undefined);
  const active = { host: session.host, journal, runtime: { ...runtime, hostPid } };
  trackBefore(active, event);
  const verdict = await decide(event, active);
  collectExitCodes(active);
  if (event.kind === 'before-tool' && event.call.kind === 'shell' && verdict.kind !== 'deny') {
    await beginChecks(active, event.call);
  }
  await trackAfter(active, event);
  // In a read-only sandbox the guards and the context still work.
  unlessFailed(() => journal.save());
  return verdict;
}
