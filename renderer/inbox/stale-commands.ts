import AlarmClock from '@lucide/svelte/icons/alarm-clock';
import MessageSquare from '@lucide/svelte/icons/message-square';
import Terminal from '@lucide/svelte/icons/terminal';
import X from '@lucide/svelte/icons/x';
import type { Stale } from '../../main/desktop/panel-types';
import { DAY_MS } from '../../main/text/format';
import { resume } from '../agents/agents';
import type { Option } from '../components/option';
import { isAbout, isFor, whatHappensNext } from '../messages/messages';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import type { KeyMap } from '../state/keys.svelte';
import { nav } from '../state/nav.svelte';
import { taskKey } from '../state/route';
import { attempt, toast } from '../state/toast.svelte';
import { drop } from '../tasks/decisions';
import { staleText } from '../tasks/stale-text';

type StaleTask = NonNullable<Stale['task']>;

/** `short` is for the row's own button. */
type Remedy = Option & { short?: string };

const SNOOZE_DAYS = [1, 7];

export function openStale({ task, root }: Stale): void {
  if (task) nav.openTask(task);
  else nav.goTo({ repo: root });
}

export const endSnooze = ({ root, id }: Stale) => attempt('alarm.snooze', { root, id, until: 0 });

async function snooze(stale: Stale, days: number): Promise<void> {
  const until = Date.now() + days * DAY_MS;
  const reply = await attempt('alarm.snooze', { root: stale.root, id: stale.id, until });
  if (reply.ok) toast.show(app.text.alarms.snoozedUntil(until), () => endSnooze(stale));
}

async function dismiss({ root, id }: Stale): Promise<void> {
  const reply = await attempt('alarm.dismiss', { root, id });
  if (reply.ok) toast.show(app.text.alarms.dismissed, () => attempt('alarm.restore', { root, id }));
}

async function nudgeAboutTask(task: StaleTask): Promise<void> {
  const reply = await attempt('tell', { root: task.root, slug: task.slug, text: app.text.alarms.stalledNudge });
  if (reply.ok) toast.show(await whatHappensNext(isAbout(task)));
}

async function nudgeAboutEdits({ root, id }: Stale, session: string): Promise<void> {
  const reply = await attempt('agent.reply', { id: session, text: app.text.alarms.behindNudge });
  if (!reply.ok) return;
  // A message changes no file, so the row would stay and invite a second one.
  await attempt('alarm.snooze', { root, id, until: Date.now() + DAY_MS });
  toast.show(await whatHappensNext(isFor(session)));
}

async function backToTodo({ root, slug, label }: StaleTask): Promise<void> {
  const reply = await attempt('status', { root, slug, state: 'todo', from: 'doing' });
  if (reply.ok) toast.show(app.text.alarms.movedBack(label));
}

/** An agent that has gone need not be told to stop, and the message would only put another row in the Inbox. */
async function withdrawUndelivered(task: StaleTask): Promise<void> {
  const reply = await attempt('message.list', {});
  const sent = reply.ok ? reply.value.messages.findLast(isAbout(task)) : undefined;
  const isForNobody = sent?.reason === 'ended' || sent?.reason === 'no-session';
  if (sent?.kind === 'drop' && isForNobody) await attempt('message.withdraw', { id: sent.id });
}

async function askToDrop(task: StaleTask): Promise<void> {
  const t = app.text;
  const seen = await attempt('panel.task', { root: task.root, slug: task.slug });
  if (!seen.ok) return;
  const question = { title: t.dropTask, action: t.drop, placeholder: t.dropHint, draftKey: taskKey(task) };
  await dialogs.ask(question, async (reason) => {
    const reply = await drop({ ...task, version: seen.value.version }, reason);
    if (reply.ok) await withdrawUndelivered(task);
    return reply;
  });
}

function agentRemedies(stale: Stale): Remedy[] {
  const t = app.text.alarms;
  const { agent, task } = stale;
  if (!agent) return [];
  if (!agent.isOpen) return [{ label: t.resume, icon: Terminal, run: () => resume(agent.id) }];
  const run = () => (task ? nudgeAboutTask(task) : nudgeAboutEdits(stale, agent.id));
  return [{ label: t.nudge, icon: MessageSquare, run }];
}

function taskRemedies(task: StaleTask): Remedy[] {
  const t = app.text;
  return [
    { label: t.alarms.backToTodo, short: t.alarms.todo, icon: 'todo', run: () => backToTodo(task) },
    { label: t.dropTask, icon: 'dropped', run: () => askToDrop(task) },
  ];
}

/** What would resolve a stale row, the most likely first. */
export function remediesOf(stale: Stale): [Remedy, ...Remedy[]] {
  const t = app.text.alarms;
  const acts = [...agentRemedies(stale), ...(stale.task ? taskRemedies(stale.task) : [])];
  const snoozes = SNOOZE_DAYS.map((days) => ({
    label: t.snooze(days),
    icon: AlarmClock,
    run: () => snooze(stale, days),
  }));
  const dismissal = { label: t.dismiss, icon: X, run: () => dismiss(stale) };
  const [first, ...others] = acts;
  return first ? [first, ...others, ...snoozes, dismissal] : [dismissal, ...snoozes];
}

export function chooseRemedy(stale: Stale): void {
  void dialogs.choose('menu', { title: staleText(stale), options: remediesOf(stale) });
}

export const staleKeys = (stale: Stale): KeyMap => ({ '.': () => chooseRemedy(stale) });
