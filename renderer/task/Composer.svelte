<script lang="ts">
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import { call } from '../api';
  import ReplyBox from '../components/ReplyBox.svelte';
  import { app } from '../state/app.svelte';
  import { taskKey } from '../state/route';
  import { toast } from '../state/toast.svelte';
  import { accept, movingOn } from '../tasks/decisions';
  import type { OpenTask } from './open-task.svelte';

  interface Props {
    task: TaskDetail;
    open: OpenTask;
  }
  const { task, open }: Props = $props();
  const t = $derived(app.text);

  function respond(operation: 'send-back' | 'answer', text: string, done: string) {
    const { root, slug, version } = open.seen;
    const moveOn = movingOn(open.address);
    return open.decide(async () => {
      const reply = await call(operation, { root, slug, version, text });
      if (reply.ok) {
        toast.show(done);
        moveOn();
      }
      return reply;
    });
  }

  const form = $derived.by(() => {
    const { root, slug, version, label } = task;
    if (task.closed) {
      return {
        actions: [{ label: t.reopen, run: () => open.write(() => call('reopen', { root, slug, version })) }],
      };
    }
    if (task.state === 'review') {
      return {
        hint: t.commentHint,
        actions: [
          { label: t.sendBack, needsText: true, run: (text: string) => respond('send-back', text, t.sentBack(label)) },
          {
            label: t.accept,
            key: 'a',
            isPrimary: true,
            run: () => open.decide(() => accept(open.seen)),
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
            run: (text: string) => respond('answer', text, t.answered(label)),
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
          run: (note: string) => open.write(() => call('note', { root, slug, note })),
        },
      ],
    };
  });
</script>

<ReplyBox draftKey={taskKey(task)} {...form} />
