<script lang="ts">
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import { call } from '../api';
  import { commentDrafts } from '../comments/drafts.svelte';
  import ReplyBox from '../components/ReplyBox.svelte';
  import LandingChoice from '../landing/LandingChoice.svelte';
  import { app } from '../state/app.svelte';
  import { taskKey } from '../state/route';
  import type { OpenTask } from './open-task.svelte';
  import { acceptOpen, respond, tell } from './respond';

  interface Props {
    task: TaskDetail;
    open: OpenTask;
    onshowmoved: () => undefined;
  }
  const { task, open, onshowmoved }: Props = $props();
  const t = $derived(app.text);
  const comments = $derived(task.closed ? 0 : commentDrafts.written(taskKey(task)).length);
  const isToLand = $derived(open.review.changes?.hasLanded === false);

  const form = $derived.by(() => {
    const { root, slug, version } = task;
    if (task.closed) {
      return {
        actions: [{ label: t.reopen, run: () => open.write(() => call('reopen', { root, slug, version })) }],
      };
    }
    if (task.state === 'review') {
      return {
        hint: t.commentHint,
        actions: [
          { label: t.sendBack, needsText: true, run: (text: string) => respond(open, 'send-back', text) },
          {
            label: open.review.moved ? t.verdict.seeMoved : t.accept,
            key: 'a',
            isPrimary: true,
            // Closing a task clears its draft.
            keepsText: true,
            run: async () => (open.review.moved ? onshowmoved() : acceptOpen(open)),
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
            run: (text: string) => respond(open, 'answer', text),
          },
        ],
      };
    }
    return {
      hint: t.agents.messageHint,
      actions: [{ label: t.agents.send, needsText: true, run: (text: string) => tell(open, text) }],
    };
  });
</script>

<ReplyBox draftKey={taskKey(task)} attached={comments > 0 ? t.verdict.comments(comments) : undefined} {...form}>
  {#if task.state === 'review' && !task.closed && isToLand}<LandingChoice repo={task.repo} />{/if}
</ReplyBox>
