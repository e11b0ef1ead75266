import type { Agent } from '../../main/desktop/panel-types';
import { nav } from '../state/nav.svelte';
import { keyOf } from '../state/route';

export interface AgentItem {
  kind: 'agent';
  key: string;
  agent: Agent;
}

const items = new WeakMap<Agent, AgentItem>();

/** An agent that has not changed keeps its item, so that the list does not draw it again. */
export function agentItem(agent: Agent): AgentItem {
  let item = items.get(agent);
  if (!item) {
    item = { kind: 'agent', key: keyOf({ kind: 'agent', id: agent.id }), agent };
    items.set(agent, item);
  }
  return item;
}

export const openAgent = ({ id }: Pick<Agent, 'id'>): void => nav.open({ kind: 'agent', id });
