import type { Runtime } from '../agents/active-session';
import { respondTo } from '../agents/respond';
import { isProbe } from '../hosts/check/probe';
import type { HookSupport } from '../hosts/host';
import { findHost, HOSTS } from '../hosts/list';
import type { Context } from '../operations/define';
import { wakeIfMissed } from './wake-after-turn';
import { hostPidOf } from './host-process';

/** What a front end knows of the process in which it answers hooks. */
export interface HookProcess extends Pick<Runtime, 'sessionCache'> {
  context: Context;
  parentPid: number;
  /** It serves one hook only, and so may stay for the owner's answer. */
  mayWait?: boolean;
}

export function hooksOf(hostId: string): HookSupport {
  const hooks = findHost(hostId)?.hooks;
  if (hooks) return hooks;
  const ids = HOSTS.filter((host) => host.hooks).map(({ id }) => id);
  throw new Error(`A hook is for one of ${ids.join(', ')}. "ledgerbar connect" sets it up.`);
}

/**
 * The reply to what a host sent, whether to the hook command or to the MCP server. Only events come with every tool
 * call, so the code for the other requests is loaded when one arrives.
 */
export async function answerHook(hostId: string, sent: unknown, own: HookProcess): Promise<object | undefined> {
  const hooks = hooksOf(hostId);
  if (isProbe(sent)) return { home: own.context.home };
  const request = hooks.decode(sent, process.platform);
  if (!request) return undefined;
  const { sessionId, cwd } = request;
  const context = { ...own.context, ...(cwd && { cwd }), session: sessionId };
  switch (request.kind) {
    case 'event': {
      if (sessionId === undefined) return undefined;
      const hostPid = await hostPidOf(request.event, hooks, own.parentPid, context.env);
      const session = { id: sessionId, host: { ...hooks, id: hostId } };
      const runtime = { ...context, hostPid, sessionCache: own.sessionCache };
      const verdict = await respondTo(request.event, session, runtime);
      await wakeIfMissed(request.event, sessionId, context);
      if (verdict.kind !== 'ask-owner' || !hooks.showsDialogBesideHook || !own.mayWait) return request.encode(verdict);
      const { awaitOwner } = await import('./await-owner');
      const answer = await awaitOwner(runtime, sessionId, verdict.request);
      return answer && request.encode({ kind: 'owner-answered', isAllowed: answer === 'allow' });
    }
    case 'owner-command': {
      const { runOwnerCommand } = await import('./owner-command');
      return request.encode(await runOwnerCommand(request.command, context));
    }
    default: {
      const { serveTools } = await import('./native-tools');
      return serveTools(request, context);
    }
  }
}
