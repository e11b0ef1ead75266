import { inboxOrder } from '../model/row-list';
import type { TaskRow } from '../model/types';
import type { Workspace } from '../model/workspace';
import { type WaitingAgent, waitingAgents } from './waiting-agents';

/** What "Waiting for you" lists, in its order. */
export interface Waits {
  agents: WaitingAgent[];
  tasks: TaskRow[];
}

export const countOf = ({ agents, tasks }: Waits): number => agents.length + tasks.length;

export function waitsIn({ repositories, agents, messages }: Workspace): Waits {
  const tasks = repositories
    .filter((repository) => repository.summary().needsOwner > 0)
    .flatMap(({ rows }) => rows.filter((row) => row.needsOwner))
    .sort(inboxOrder);
  return { agents: waitingAgents(agents, tasks, messages), tasks };
}

/** Tells when an agent starts or stops waiting, and not of its every tool call. Returns the way to stop. */
export function onWaitsChanged(workspace: Workspace, listener: () => void): () => void {
  let last = '[]';
  return workspace.on('agents', () => {
    const agents = waitingAgents(workspace.agents, [], workspace.messages);
    const waits = JSON.stringify(agents.map(({ id, waiting }) => [id, waiting]));
    if (waits === last) return;
    last = waits;
    listener();
  });
}
