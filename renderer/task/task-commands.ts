import Copy from '@lucide/svelte/icons/copy';
import FilePen from '@lucide/svelte/icons/file-pen';
import MessageSquare from '@lucide/svelte/icons/message-square';
import Tag from '@lucide/svelte/icons/tag';
import { call } from '../api';
import { STATES } from '../components/mark';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { taskKey } from '../state/route';
import { attempt } from '../state/toast.svelte';
import { drop } from '../tasks/decisions';
import type { OpenTask } from './open-task.svelte';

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

export function taskCommands(open: OpenTask): Option[] {
  const { task } = open;
  if (!task) return [];
  const t = app.text;
  const { root, slug } = task;
  const addNote = () =>
    dialogs.ask({ title: t.addNote, action: t.add, draftKey: `note\n${taskKey(task)}` }, (note) =>
      open.write(() => call('note', { root, slug, note })),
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
    { label: t.changeState, icon: task.state, key: 's', run: () => chooseState(open) },
    { label: t.addNote, icon: MessageSquare, key: 'm', run: addNote },
    { label: t.relabel, icon: Tag, key: 'r', run: relabel },
    { label: t.dropTask, icon: 'dropped', key: 'd', run: dropTask },
  ];
  return [
    ...(task.closed ? [] : changes),
    { label: t.openInEditor, icon: FilePen, key: 'e', run: () => attempt('shell.edit', { root, path: task.file }) },
    { label: t.copySlug, icon: Copy, run: () => attempt('shell.copy', { text: slug }) },
  ];
}
