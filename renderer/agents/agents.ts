import Plug from '@lucide/svelte/icons/plug';
import type { Agent, TaskRow } from '../../main/desktop/panel-types';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { attempt } from '../state/toast.svelte';

const URGENCY = ['waiting', 'working', 'idle'];

export function liveAgents(repo: string): Agent[] {
  const agents = app.state.agents.filter((agent) => agent.repo === repo && URGENCY.includes(agent.status));
  return agents.sort((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) || b.promptedAt - a.promptedAt);
}

/** The session on a task, and whether the owner's feedback on it has reached an agent. */
export function handlingOf({ root, slug, holder, feedback, feedbackAt = 0 }: TaskRow) {
  const agents = app.state.agents.filter((agent) => agent.root === root || agent.id === holder?.session);
  const holding = agents.find(({ id }) => id === holder?.session);
  // The original plugin records no holder, and a command may name no session, but the hooks saw who took the task up.
  const [seen] = agents
    .filter(({ started }) => Object.hasOwn(started, slug))
    .sort((a, b) => (b.started[slug] ?? 0) - (a.started[slug] ?? 0));
  const agent = holder && !holder.isAnonymous ? holding : (seen ?? holding);
  return { agent, isDelivered: feedback && agents.some(({ delivered }) => (delivered[slug] ?? -1) >= feedbackAt) };
}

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
