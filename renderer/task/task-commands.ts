import Copy from '@lucide/svelte/icons/copy';
import FilePen from '@lucide/svelte/icons/file-pen';
import Flag from '@lucide/svelte/icons/flag';
import MessageSquare from '@lucide/svelte/icons/message-square';
import Play from '@lucide/svelte/icons/play';
import Tag from '@lucide/svelte/icons/tag';
import { PRIORITIES, type Priority } from '../../main/ledger/priority';
import { call } from '../api';
import { STATES } from '../components/mark';
import type { Option } from '../components/option';
import { PRIORITY_ICONS } from '../components/priority-icons';
import { canStart, chooseStart } from '../start/choose-start';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { taskKey } from '../state/route';
import { attempt } from '../state/toast.svelte';
import { drop } from '../tasks/decisions';
import type { OpenTask } from './open-task.svelte';
import { tell } from './respond';

function stateOptions(open: OpenTask): Option[] {
  const { root, slug } = open.address;
  const from = open.task?.state;
  return STATES.filter((state) => state !== from).map((state) => ({
    label: app.text.marks[state],
    icon: state,
    run: () => open.write(() => attempt('status', { root, slug, state, from })),
  }));
}

export function chooseState(open: OpenTask): void {
  void dialogs.choose('menu', { title: app.text.changeState, options: stateOptions(open) });
}

function priorityOptions(open: OpenTask, labelOf: (name: string) => string): Option[] {
  const { root, slug } = open.address;
  const base = open.task?.parts.priority ?? 'normal';
  const option = (priority: Priority) => ({
    label: labelOf(app.text.priorities[priority]),
    icon: PRIORITY_ICONS[priority],
    run: () => open.write(() => attempt('revise', { root, slug, part: 'priority', base, text: priority })),
  });
  return PRIORITIES.filter((priority) => priority !== open.task?.row?.priority).map(option);
}

export function choosePriority(open: OpenTask): void {
  void dialogs.choose('menu', { title: app.text.setPriority, options: priorityOptions(open, (name) => name) });
}

/** What the palette offers for the task on screen. */
export function paletteCommands(open: OpenTask | undefined): Option[] {
  if (!open?.task || open.task.closed) return [];
  const note = open.address.slug;
  return priorityOptions(open, app.text.priorityIs).map((option) => ({ ...option, note }));
}

export function taskCommands(open: OpenTask): Option[] {
  const { task } = open;
  if (!task) return [];
  const t = app.text;
  const { root, slug } = task;
  const writeMessage = () =>
    dialogs.ask({ title: t.agents.message, action: t.agents.send, draftKey: `note\n${taskKey(task)}` }, (text) =>
      tell(open, text),
    );
  const relabel = () =>
    dialogs.ask(
      { title: t.relabel, action: t.save, initial: task.label, draftKey: `label\n${taskKey(task)}` },
      (description) => open.write(() => call('describe', { root, slug, description })),
    );
  // It shares the composer's draft, so that a comment typed there is not left behind on a closed task.
  const dropTask = () =>
    dialogs.ask({ title: t.dropTask, action: t.drop, placeholder: t.dropHint, draftKey: taskKey(task) }, (reason) =>
      open.decide(() => drop(open.seen, reason)),
    );

  const changes: Option[] = [
    ...(canStart(task) ? [{ label: t.start.command, icon: Play, key: 'b', run: () => chooseStart(open) }] : []),
    { label: t.changeState, icon: task.state, key: 's', run: () => chooseState(open) },
    { label: t.setPriority, icon: Flag, key: '!', run: () => choosePriority(open) },
    { label: t.agents.message, icon: MessageSquare, key: 'm', run: writeMessage },
    { label: t.relabel, icon: Tag, key: 'r', run: relabel },
    { label: t.dropTask, icon: 'dropped', key: 'd', run: dropTask },
  ];
  return [
    ...(task.closed ? [] : changes),
    { label: t.openInEditor, icon: FilePen, key: 'e', run: () => attempt('shell.edit', { root, path: task.file }) },
    { label: t.copySlug, icon: Copy, run: () => attempt('shell.copy', { text: slug }) },
  ];
}
