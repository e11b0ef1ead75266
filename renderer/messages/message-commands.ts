import Bot from '@lucide/svelte/icons/bot';
import Copy from '@lucide/svelte/icons/copy';
import Forward from '@lucide/svelte/icons/forward';
import Terminal from '@lucide/svelte/icons/terminal';
import Undo2 from '@lucide/svelte/icons/undo-2';
import type { MessageRow } from '../../main/desktop/panel-types';
import { folderOf, titleOf } from '../../main/workspace/queries/waiting-agents';
import { agentsByStatus, resume, stateOf } from '../agents/agents';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { nav } from '../state/nav.svelte';
import { announce, attempt, toast } from '../state/toast.svelte';
import { whatHappensNext } from './messages';

/** The session that Resume would open. A second copy of one that is still open would fail, or share its id. */
export function resumable({ canResume, session }: MessageRow): string | undefined {
  return canResume ? session : undefined;
}

async function handOver(id: string, session: string): Promise<void> {
  const reply = await attempt('message.hand-over', { id, session });
  if (reply.ok) toast.show(await whatHappensNext((message) => message.id === id));
}

async function withdraw(id: string): Promise<void> {
  const open = nav.detail;
  const reply = await attempt('message.withdraw', { id });
  if (!reply.ok) return;
  toast.show(app.text.messages.withdrawn);
  if (nav.detail === open) nav.closeDetail();
}

/** Sessions in the message's own folder come first. */
function otherSessions(message: MessageRow): Option[] {
  return agentsByStatus()
    .flatMap(({ members }) => members)
    .filter(({ id, host }) => host !== undefined && id !== message.session)
    .sort((a, b) => Number(folderOf(b) === message.name) - Number(folderOf(a) === message.name))
    .map((agent) => ({
      label: titleOf(agent),
      detail: [agent.branch, agent.hostName].filter(Boolean).join(' · '),
      note: stateOf(agent),
      group: folderOf(agent),
      icon: Bot,
      run: () => handOver(message.id, agent.id),
    }));
}

/** What can be done with a message, the most likely first. */
export function messageCommands(message: MessageRow): Option[] {
  if (message.state === 'delivered') return [];
  const t = app.text.messages;
  const id = resumable(message);
  const options = otherSessions(message);
  const commands: Option[] = [];
  if (id) {
    commands.push(
      { label: t.resume, icon: Terminal, key: 'r', run: () => resume(id) },
      { label: t.copyCommand, icon: Copy, key: 'c', run: () => announce('shell.copy-resume', { id }, app.text.copied) },
    );
  }
  if (options.length > 0) {
    commands.push({
      label: t.handOver,
      icon: Forward,
      key: 'h',
      run: () => dialogs.choose('menu', { title: t.handTo, options }),
    });
  }
  return [...commands, { label: t.withdraw, icon: Undo2, key: 'x', run: () => withdraw(message.id) }];
}
