// The panel lists the waiting agents with this too, so it may not use Node.
import type { MessageRow } from '../model/messages';
import type { Agent, Waiting } from '../model/roster';
import type { TaskRow } from '../model/types';

export type WaitingAgent = Agent & { waiting: Waiting };

function isShownByTask({ task }: Agent, waiting: Waiting, blocked: TaskRow[]): boolean {
  if (waiting.reason !== 'question' || waiting.isDialog) return false;
  return blocked.some((row) => row.root === task?.root && row.slug === task.slug);
}

function hasReply({ id }: Agent, waiting: Waiting, messages: MessageRow[]): boolean {
  if (waiting.isDialog) return false;
  return messages.some(({ session, at, via }) => session === id && at >= waiting.since && via !== 'agent');
}

/**
 * Longest wait first. A thing appears once, so a wait is left out if its question is that of a task in `blocked`, or
 * if the owner has replied and that message is still on its way.
 */
export function waitingAgents(agents: Agent[], blocked: TaskRow[], messages: MessageRow[]): WaitingAgent[] {
  return agents
    .flatMap((agent) => {
      if (agent.status === 'gone' || !agent.waiting) return [];
      const [waiting, ...moreWaiting] = [agent.waiting, ...agent.moreWaiting].filter(
        (wait) => !isShownByTask(agent, wait, blocked) && !hasReply(agent, wait, messages),
      );
      return waiting ? { ...agent, waiting, moreWaiting } : [];
    })
    .sort((a, b) => a.waiting.since - b.waiting.since);
}

/** The name of the repository or folder that it works in. */
export function folderOf({ repoName, root }: Agent): string {
  return repoName ?? root.split(/[\\/]/).findLast(Boolean) ?? root;
}

export const titleOf = (agent: Agent): string => agent.task?.label ?? folderOf(agent);
