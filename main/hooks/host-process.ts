import type { AgentEvent } from '../agents/events';
import type { HookSupport } from '../hosts/host';

/** The process of the host that sent an event, where it can be known. `parentPid` is that of the answering process. */
export async function hostPidOf(
  event: AgentEvent,
  { isParentOfHook, pidVariable }: HookSupport,
  parentPid: number,
  env: NodeJS.ProcessEnv,
): Promise<number | undefined> {
  // On Windows the launcher is a batch file, whose shell stays between the host and this process.
  if (process.platform === 'win32') return (pidVariable && Number(env[pidVariable])) || undefined;
  if (isParentOfHook) return parentPid;
  // Looking past a shell can take a process of its own, so it is done once, and the journal keeps the result.
  if (event.kind !== 'session-start') return undefined;
  const { programAtOrAbove } = await import('../agents/sessions/ancestors');
  return programAtOrAbove(parentPid);
}
