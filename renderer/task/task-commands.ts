import Copy from '@lucide/svelte/icons/copy';
import FilePen from '@lucide/svelte/icons/file-pen';
import MessageSquare from '@lucide/svelte/icons/message-square';
import Tag from '@lucide/svelte/icons/tag';
import { STATES } from '../components/mark';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { nav, type Question, taskKey } from '../state/nav.svelte';
import { attempt, refusalOf, toast } from '../state/toast.svelte';
import { drop } from '../tasks/decisions';
import type { OpenTask } from './open-task.svelte';

function stateOptions(open: OpenTask): Option[] {
  const { root, slug } = open.address;
  const from = open.task?.state;
  return STATES.filter((state) => state !== from).map((state) => ({
    label: app.text.marks[state],
    icon: state,
    async run() {
      const refusal = await open.write(() => refusalOf('status', { root, slug, state, from }));
      if (refusal) toast.fail(refusal);
    },
  }));
}

export function chooseState(open: OpenTask): void {
  nav.dialog = { kind: 'menu', title: app.text.changeState, options: stateOptions(open) };
}

export function taskCommands(open: OpenTask): Option[] {
  const { task } = open;
  if (!task) return [];
  const t = app.text;
  const { root, slug } = task;
  const asking =
    (title: string, question: Omit<Question, 'title'>, namesChanges = false) =>
    () =>
      nav.ask({
        ...question,
        title,
        submit: (text) => open.write(() => question.submit(text), namesChanges),
      });

  const changes: Option[] = [
    {
      label: t.changeState,
      icon: task.state,
      key: 's',
      run: () => chooseState(open),
    },
    {
      label: t.addNote,
      icon: MessageSquare,
      key: 'm',
      run: asking(t.addNote, {
        key: `note\n${taskKey(task)}`,
        action: t.add,
        submit: (note) => refusalOf('note', { root, slug, note }),
      }),
    },
    {
      label: t.relabel,
      icon: Tag,
      key: 'r',
      run: asking(t.relabel, {
        key: `label\n${taskKey(task)}`,
        action: t.save,
        initial: task.label,
        submit: (description) => refusalOf('describe', { root, slug, description }),
      }),
    },
    {
      label: t.dropTask,
      icon: 'dropped',
      key: 'd',
      run: asking(
        t.dropTask,
        // It shares the composer's draft, so that a comment typed there is not left behind on a closed task.
        { key: taskKey(task), action: t.drop, placeholder: t.dropHint, submit: (reason) => drop(open.seen, reason) },
        true,
      ),
    },
  ];
  return [
    ...(task.closed ? [] : changes),
    { label: t.openInEditor, icon: FilePen, key: 'e', run: () => attempt('shell.edit', { root, path: task.file }) },
    { label: t.copySlug, icon: Copy, run: () => attempt('shell.copy', { text: slug }) },
  ];
}
