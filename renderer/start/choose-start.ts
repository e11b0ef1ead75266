import Bot from '@lucide/svelte/icons/bot';
import Copy from '@lucide/svelte/icons/copy';
import GitBranch from '@lucide/svelte/icons/git-branch';
import Terminal from '@lucide/svelte/icons/terminal';
import type { Agent, TaskDetail } from '../../main/desktop/panel-types';
import { agentOn, liveAgents } from '../agents/agents';
import type { Output } from '../api';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { announce, attempt, toast } from '../state/toast.svelte';
import type { OpenTask } from '../task/open-task.svelte';

type Choices = Output<'start.choices'>;

/** It has work left, and no agent is on it. */
export function canStart({ row, closed, fault }: TaskDetail): boolean {
  if (!row || closed || fault || row.state === 'review') return false;
  return row.state === 'todo' || (agentOn(row)?.status ?? 'gone') === 'gone';
}

function idleOptions(open: OpenTask): Option[] {
  const t = app.text;
  const { root, repo, slug } = open.address;
  async function give({ id, hostName }: Agent): Promise<void> {
    const reply = await open.write(() => attempt('start.give', { root, slug, session: id }));
    if (reply.ok) toast.show(reply.value.isWaking ? t.start.given(hostName) : t.messages.reasons['cannot-wake']);
  }
  return liveAgents(repo)
    .filter(({ status }) => status === 'idle')
    .map((agent) => ({
      group: t.start.idle,
      icon: Bot,
      label: agent.hostName,
      detail: [agent.branch, agent.task?.label ?? agent.lastWords].filter(Boolean).join(' · '),
      note: app.age(agent.at),
      run: () => give(agent),
    }));
}

function newAgentOptions(open: OpenTask, { hosts, branch, canMakeWorktree }: Choices): Option[] {
  const t = app.text.start;
  const { root, slug } = open.address;
  async function launch(agent: Choices['hosts'][number]['id'], worktree: boolean): Promise<void> {
    if (worktree) toast.show(t.makingWorktree);
    const reply = await attempt('start.open', { root, slug, agent, worktree });
    if (reply.ok) toast.show(t.opening(reply.value.hostName, reply.value.newBranch));
  }
  const here = hosts.map(({ id, name }) => ({
    group: t.here(branch),
    icon: Terminal,
    label: name,
    run: () => launch(id, false),
  }));
  const inWorktree = hosts.map(({ id, name }) => ({
    group: t.inWorktree,
    icon: GitBranch,
    label: name,
    detail: t.worktree,
    run: () => launch(id, true),
  }));
  return canMakeWorktree ? [...here, ...inWorktree] : here;
}

export async function chooseStart(open: OpenTask): Promise<void> {
  const t = app.text.start;
  const { root, slug } = open.address;
  const reply = await attempt('start.choices', { root, slug });
  if (!reply.ok) return;
  const { hosts, command } = reply.value;
  const copy = {
    group: hosts.length > 0 ? t.yourself : t.noHost,
    icon: Copy,
    label: t.copy,
    run: () => announce('shell.copy', { text: command }, app.text.copied),
  };
  const options = [...idleOptions(open), ...newAgentOptions(open, reply.value), copy];
  await dialogs.choose('menu', { title: t.title, options });
}
