// The panel lists the waiting agents with this too, so it may not use Node.
import type { MessageRow } from '../workspace/model/messages';
import type { Agent, Waiting } from '../workspace/model/roster';
import type { TaskRow } from '../workspace/model/types';

export type WaitingAgent = Agent & { waiting: Waiting };

/**
 * Longest wait first. A thing appears once, so an agent is left out if its question is that of a task in `blocked`, or
 * if the owner has replied and that message is still on its way.
 */
export function waitingAgents(agents: Agent[], blocked: TaskRow[], messages: MessageRow[]): WaitingAgent[] {
  const isShownByTask = ({ waiting, task }: WaitingAgent) =>
    waiting.reason === 'question' &&
    !waiting.isDialog &&
    blocked.some((row) => row.root === task?.root && row.slug === task.slug);
  const hasReply = ({ id, waiting }: WaitingAgent) =>
    !waiting.isDialog &&
    messages.some(({ session, at, via }) => session === id && at >= waiting.since && via !== 'agent');
  return agents
    .filter((agent): agent is WaitingAgent => agent.status !== 'gone' && agent.waiting !== undefined)
    .filter((agent) => !isShownByTask(agent) && !hasReply(agent))
    .sort((a, b) => a.waiting.since - b.waiting.since);
}

/** The name of the repository or folder that it works in. */
export function folderOf({ repo, root }: Agent): string {
  const path = repo ?? root;
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

export const titleOf = (agent: Agent): string => agent.task?.label ?? folderOf(agent);
