import { readFileSync, writeFileSync } from 'node:fs';
import { respondTo } from '../agents/respond';
import type { HookRequest, HookSupport } from '../hosts/host';
import { findHost, HOSTS } from '../hosts/list';
import { processContext } from '../operations/process-context';
import { inEnglish } from '../text/message';
import { reasonOf } from '../text/refusal';

/** The decoder drops the byte order mark that hosts on Windows put first. */
const readInput = (): unknown => JSON.parse(new TextDecoder().decode(readFileSync(0)));

/** Only events come with every tool call, so the code for the other requests is loaded when one arrives. */
async function answer(request: HookRequest, hostId: string, hooks: HookSupport): Promise<object | undefined> {
  const { sessionId, cwd } = request;
  const context = { ...processContext('agent'), ...(cwd && { cwd }), session: sessionId };
  switch (request.kind) {
    case 'event': {
      if (sessionId === undefined) return undefined;
      // On Windows the launcher is a batch file, whose shell stays between the host and this process.
      const hostPid = hooks.isParentOfHook && process.platform !== 'win32' ? process.ppid : undefined;
      const session = { id: sessionId, host: { ...hooks, id: hostId } };
      return request.encode(await respondTo(request.event, session, { ...context, hostPid }));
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

async function serveHost(hostId: string): Promise<void> {
  const hooks = findHost(hostId)?.hooks;
  if (!hooks) {
    const ids = HOSTS.filter((host) => host.hooks).map(({ id }) => id);
    throw new Error(`A hook is for one of ${ids.join(', ')}. "ledgerbar connect" sets it up.`);
  }
  const request = hooks.decode(readInput(), process.platform);
  const reply = request && (await answer(request, hostId, hooks));
  if (reply) writeFileSync(1, JSON.stringify(reply));
}

/** Whatever goes wrong, it exits 0 with no reply, so that the agent's turn goes on. */
export async function runHook(name: string): Promise<void> {
  try {
    if (name === 'scan') {
      const { runScan } = await import('./scan-worker');
      await runScan(readInput());
    } else {
      await serveHost(name);
    }
  } catch (error) {
    process.stderr.write(`ledgerbar hook: ${inEnglish(reasonOf(error))}\n`);
  }
}
