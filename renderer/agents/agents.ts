import Plug from '@lucide/svelte/icons/plug';
import type { Agent, Host, TaskRow } from '../../main/desktop/panel-types';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';

export const HOST_NAMES: Record<Host, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  dsh: 'DSH',
  cursor: 'Cursor',
  gemini: 'Gemini CLI',
};
const URGENCY = ['waiting', 'working', 'idle'];

export const nameOf = ({ host }: Agent): string => (host ? HOST_NAMES[host] : '');

export function liveAgents(repo: string): Agent[] {
  const agents = app.state.agents.filter((agent) => agent.repo === repo && agent.status !== 'gone');
  return agents.sort((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) || b.promptedAt - a.promptedAt);
}

/** Who last took a task up, and whether the owner's feedback on it has reached an agent. */
export function handlingOf({ root, slug, feedback, feedbackAt = 0 }: TaskRow) {
  const agents = app.state.agents.filter((agent) => agent.root === root);
  const [agent] = agents
    .filter(({ started }) => Object.hasOwn(started, slug))
    .sort((a, b) => (b.started[slug] ?? 0) - (a.started[slug] ?? 0));
  return { agent, isDelivered: feedback && agents.some(({ delivered }) => (delivered[slug] ?? -1) >= feedbackAt) };
}

export function chooseHost(): void {
  const options = (Object.keys(HOST_NAMES) as Host[]).map((host) => ({
    label: HOST_NAMES[host],
    icon: Plug,
    run: () => dialogs.open('connect', { host, isConnected: false }),
  }));
  void dialogs.choose('menu', { title: app.text.agents.connectOne, options });
}
