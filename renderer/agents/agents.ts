import Plug from '@lucide/svelte/icons/plug';
import type { Agent, TaskRow } from '../../main/desktop/panel-types';
import { agents } from '../state/lists.svelte';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { announce, attempt } from '../state/toast.svelte';

const URGENCY = ['waiting', 'working', 'idle', 'live'] as const;

/** The open sessions, most urgent state first. Within a state their order does not change as they work. */
export function agentsByStatus() {
  const sorted = agents.all.toSorted((a, b) => a.root.localeCompare(b.root) || a.id.localeCompare(b.id));
  const groups = URGENCY.map((status) => ({ status, members: sorted.filter((agent) => agent.status === status) }));
  return groups.filter(({ members }) => members.length > 0);
}

/** Those of a repository whose state is known. */
export function liveAgents(repo: string): Agent[] {
  return agentsByStatus().flatMap(({ status, members }) =>
    status === 'live' ? [] : members.filter((agent) => agent.repo === repo),
  );
}

/** Such as "3 working · 1 idle". Sessions whose state is not known are counted only where there are no others. */
export function agentsSummary(): string {
  return agentsByStatus()
    .filter(({ status }, index) => status !== 'live' || index === 0)
    .map(({ status, members }) => app.text.agents.counts[status](members.length))
    .join(' · ');
}

export function stateOf({ waiting, status }: Agent): string {
  return waiting ? app.text.agents.reasons[waiting.reason] : app.text.agents.groups[status];
}

export function planProgress({ plan }: Agent): string {
  return `${plan.filter(({ status }) => status === 'completed').length}/${plan.length}`;
}

/** The session on a task. */
export function agentOn({ root, slug, holder }: TaskRow): Agent | undefined {
  const holding = agents.get(holder?.session);
  if (holder && !holder.isAnonymous) return holding;
  // The original plugin records no holder, and a command may name no session, but the hooks saw who took the task up.
  const [seen] = agents.all
    .filter((agent) => (agent.root === root || agent === holding) && Object.hasOwn(agent.started, slug))
    .sort((a, b) => (b.started[slug] ?? 0) - (a.started[slug] ?? 0));
  return seen ?? holding;
}

export const resume = (id: string): Promise<void> => announce('agent.resume', { id }, app.text.messages.resuming);

export async function chooseHost(): Promise<void> {
  const reply = await attempt('connections', {});
  if (!reply.ok) return;
  const options = reply.value.map((connection) => ({
    label: connection.name,
    icon: Plug,
    // Connecting a host that is connected already renews its entries.
    run: () => dialogs.open('connect', { connection: { ...connection, isConnected: false } }),
  }));
  void dialogs.choose('menu', { title: app.text.agents.connectOne, options });
}
