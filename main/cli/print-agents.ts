import { plainAgo } from '../text/format';
import { oneLine, shorten } from '../text/text';
import type { Waiting } from '../workspace/model/roster';
import type { ListedAgent, WaitingAgent } from '../workspace/queries/agents';
import { type Cell, paint, type Style } from './terminal';

const LINE_CHARACTERS = 200;
const STATUS_STYLES: Record<ListedAgent['status'], Style> = {
  waiting: 'red',
  working: 'blue',
  idle: 'grey',
  live: 'grey',
  gone: 'grey',
};

const placeOf = ({ name, branch }: Pick<ListedAgent, 'name' | 'branch'>) => (branch ? `${name} (${branch})` : name);

function waitText({ reason, tool, text }: Waiting): string {
  const subject = tool && tool !== text ? `${tool}: ${text}` : text;
  return [reason, shorten(oneLine(subject), LINE_CHARACTERS)].filter(Boolean).join('  ');
}

export function waitingRow(agent: WaitingAgent, now: number): Cell[] {
  const { task, hostName, since } = agent;
  return [placeOf(agent), ['bold', task ?? ''], ['dim', plainAgo(since, now)], hostName, waitText(agent)];
}

function planText(plan: ListedAgent['plan']): string {
  if (plan.length === 0) return '';
  const open = plan.filter(({ status }) => status !== 'completed');
  const step = open.find(({ status }) => status === 'in_progress') ?? open[0];
  return `${plan.length - open.length}/${plan.length} ${oneLine(step?.title ?? '')}`.trim();
}

export function agentLines(agent: ListedAgent, now: number): string[] {
  const { id, status, hostName, task, label, waiting, plan, lastWords, at } = agent;
  const heading = [
    paint(STATUS_STYLES[status], status),
    paint('bold', placeOf(agent)),
    hostName,
    paint('dim', `${plainAgo(waiting?.since ?? at, now)}  ${id}`),
  ];
  const facts = {
    Task: task && `${task}  ${label ?? ''}`,
    Waits: waiting && waitText(waiting),
    Plan: planText(plan),
    Said: lastWords !== waiting?.text && lastWords && shorten(lastWords, LINE_CHARACTERS),
  };
  return [
    heading.filter(Boolean).join('  '),
    ...Object.entries(facts).flatMap(([name, text]) => (text ? `  ${paint('dim', name.padEnd(6))} ${text}` : [])),
  ];
}
