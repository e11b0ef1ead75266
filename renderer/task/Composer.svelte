<script lang="ts">
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import Reply from '../components/Reply.svelte';
  import { app } from '../state/app.svelte';
  import { taskKey } from '../state/nav.svelte';
  import { refusalOf, toast } from '../state/toast.svelte';
  import { accept, movingOn } from '../tasks/decisions';
  import type { OpenTask } from './open-task.svelte';

  interface Props {
    task: TaskDetail;
    open: OpenTask;
  }
  const { task, open }: Props = $props();
  const t = $derived(app.text);

  function reply(operation: 'send-back' | 'answer', text: string, done: string) {
    const { root, slug, version } = open.seen;
    const moveOn = movingOn(open.address);
    const sent = () => {
      toast.show(done);
      moveOn();
    };
    return open.write(() => refusalOf(operation, { root, slug, version, text }, sent), true);
  }

  const form = $derived.by(() => {
    const { root, slug, version, label } = task;
    if (task.closed)
      return {
        actions: [{ label: t.reopen, run: () => open.write(() => refusalOf('reopen', { root, slug, version })) }],
      };
    if (task.state === 'review') {
      return {
        hint: t.commentHint,
        actions: [
          { label: t.sendBack, needsText: true, run: (text: string) => reply('send-back', text, t.sentBack(label)) },
          {
            label: t.accept,
            key: 'a',
            isPrimary: true,
            run: () => open.write(() => accept(open.seen), true),
          },
        ],
      };
    }
    if (task.row?.needsOwner) {
      return {
        hint: t.answerHint,
        actions: [
          {
            label: t.answer,
            needsText: true,
            isPrimary: true,
            run: (text: string) => reply('answer', text, t.answered(label)),
          },
        ],
      };
    }
    return {
      hint: t.noteHint,
      actions: [
        {
          label: t.addNote,
          needsText: true,
          run: (note: string) => open.write(() => refusalOf('note', { root, slug, note })),
        },
      ],
    };
  });
</script>

<Reply draftKey={taskKey(task)} {...form} />
