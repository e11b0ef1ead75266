import type { Reply, TaskAddress } from '../../main/desktop/panel-types';
import { call, type Output } from '../api';
import { commentDrafts, type CommentDraft } from '../comments/drafts.svelte';
import { app } from '../state/app.svelte';
import { decided } from '../state/decided.svelte';
import { drafts } from '../state/drafts.svelte';
import { nav } from '../state/nav.svelte';
import { taskKey } from '../state/route';
import { toast } from '../state/toast.svelte';
import { nextToDecide } from './next-decision';

/** A task as the owner saw it. */
export type Seen = TaskAddress & { label: string; version: string };

/** Returns what to do once a task is decided: if it was open, go on to the next that waits. */
export function movingOn(task: TaskAddress): () => void {
  const next = nextToDecide(task);
  const open = nav.detail;
  return () => {
    if (nav.detail !== open || nav.detailKey !== taskKey(task)) return;
    if (next) nav.openTask(next);
    else nav.closeDetail();
  };
}

async function undo(task: Seen, token: string, typed: string, comments: CommentDraft[]): Promise<void> {
  const reply = await call('undo', { root: task.root, token });
  if (!reply.ok) {
    toast.fail(reply.code === 'changed' ? app.text.notUndone : app.explain(reply.reason));
    return;
  }
  drafts.restore(taskKey(task), typed);
  commentDrafts.restore(taskKey(task), comments);
  if (nav.detail || typed || comments.length > 0) nav.openTask(task);
}

type Closing = Promise<Reply<Pick<Output<'accept'>, 'undo' | 'asked'>>>;

/** Closes a task with the text in its composer and its comments on lines, which Undo gives back. */
async function close(task: Seen, typed: string, done: string, send: (text: string) => Closing): Closing {
  const moveOn = movingOn(task);
  const clearDraft = drafts.sending(taskKey(task));
  const comments = commentDrafts.written(taskKey(task));
  const reply = await commentDrafts.send(taskKey(task), typed, send);
  if (reply.ok) {
    const { undo: token, asked } = reply.value;
    clearDraft();
    decided.key = taskKey(task);
    moveOn();
    toast.show(
      asked ? app.text.landing.acceptedAndAsked(task.label, asked) : done,
      token ? () => undo(task, token, typed, comments) : undefined,
    );
  }
  return reply;
}

/**
 * Whatever has been typed for the task is its sign-off, also when it is accepted from a list. `digest` names the changes
 * that were shown. Without it, those that were submitted are accepted.
 */
export function accept(task: Seen, digest?: string): Closing {
  const { root, slug, version, label } = task;
  const typed = drafts.get(taskKey(task));
  return close(task, typed, app.text.accepted(label), (words) =>
    call('accept', { root, slug, version, digest, words }),
  );
}

export function drop(task: Seen, typed: string): Closing {
  const { root, slug, version, label } = task;
  return close(task, typed, app.text.dropped(label), (reason) => call('drop', { root, slug, version, reason }));
}
