import type { TaskAddress } from '../../main/desktop/panel-types';
import { call, type Output } from '../api';
import { app } from '../state/app.svelte';
import { drafts } from '../state/drafts.svelte';
import { nav, taskKey } from '../state/nav.svelte';
import { explain, refusalOf, toast } from '../state/toast.svelte';

/** A task as the owner saw it. */
export type Seen = TaskAddress & { label: string; version: string };

/** Returns what to do once a task is decided: if it was open, go on to the next that waits. */
export function movingOn(task: TaskAddress): () => void {
  const next = nav.following(task);
  const open = nav.detail;
  return () => {
    if (nav.detail !== open || nav.detailKey !== taskKey(task)) return;
    if (next) nav.openTask(next);
    else nav.detail = undefined;
  };
}

async function undo(task: Seen, token: string, typed: string): Promise<void> {
  const reply = await call('undo', { root: task.root, token });
  if (!reply.ok) {
    toast.fail(reply.code === 'changed' ? app.text.notUndone : explain(reply));
    return;
  }
  drafts.restore(taskKey(task), typed);
  if (nav.detail || typed) nav.openTask(task);
}

/** Returns what to do once a task is closed with the text in its composer. */
function closing(task: Seen, message: string, typed: string) {
  const moveOn = movingOn(task);
  const clearDraft = drafts.sending(taskKey(task));
  return ({ undo: token }: Pick<Output<'accept'>, 'undo'>) => {
    clearDraft();
    moveOn();
    toast.show(message, token ? () => undo(task, token, typed) : undefined);
  };
}

/** Whatever has been typed for the task is its sign-off, also when it is accepted from a list. */
export function accept(task: Seen): Promise<string | undefined> {
  const { root, slug, version, label } = task;
  const words = drafts.get(taskKey(task));
  return refusalOf('accept', { root, slug, version, words }, closing(task, app.text.accepted(label), words));
}

export function drop(task: Seen, reason: string): Promise<string | undefined> {
  const { root, slug, version, label } = task;
  return refusalOf('drop', { root, slug, version, reason }, closing(task, app.text.dropped(label), reason));
}
