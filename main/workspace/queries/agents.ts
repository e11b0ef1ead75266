import type { Agent, Waiting } from '../model/roster';
import type { Workspace } from '../model/workspace';
import { waitsIn } from './waits';

/** A session as commands list it. `task` is a slug, and `name` is its repository's or folder's. */
export type ListedAgent = Pick<
  Agent,
  'id' | 'hostName' | 'root' | 'cwd' | 'status' | 'branch' | 'plan' | 'lastWords' | 'waiting' | 'at'
> & { host: string | null; name: string; task: string | null; label: string | undefined };

export type WaitingAgent = Omit<ListedAgent, 'status' | 'plan' | 'lastWords' | 'waiting' | 'at'> & Waiting;

const URGENCY: Agent['status'][] = ['waiting', 'working', 'idle', 'live'];

function describe({ id, host, hostName, root, repo, cwd, branch, task }: Agent, workspace: Workspace) {
  const name = workspace.nameOf(repo ?? root);
  return { id, host: host ?? null, hostName, root, name, cwd, branch, task: task?.slug ?? null, label: task?.label };
}

/** Those that need the owner come first. */
export function openAgents(workspace: Workspace): ListedAgent[] {
  return workspace.agents
    .filter(({ status }) => status !== 'gone')
    .sort((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) || b.promptedAt - a.promptedAt)
    .map((agent) => {
      const { status, plan, lastWords, waiting, at } = agent;
      return { ...describe(agent, workspace), status, plan, lastWords, waiting, at };
    });
}

/** The agents that the panel lists as waiting, with an entry for each wait. Longest wait first. */
export function waitingAgents(workspace: Workspace): WaitingAgent[] {
  return waitsIn(workspace)
    .agents.flatMap((agent) =>
      [agent.waiting, ...agent.moreWaiting].map((wait) => ({ ...describe(agent, workspace), ...wait })),
    )
    .sort((a, b) => a.since - b.since);
}
