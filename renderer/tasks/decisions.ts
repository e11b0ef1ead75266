import type { TaskAddress } from '../../main/workspace/types';
import type { Output } from '../api';
import { app } from '../state/app.svelte';
import { nav, taskKey } from '../state/nav.svelte';
import { attempt, refusalOf, toast } from '../state/toast.svelte';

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

function closing({ root, repo, slug }: Seen, message: string) {
  const moveOn = movingOn({ root, repo, slug });
  return ({ version }: Pick<Output<'accept'>, 'version'>) => {
    moveOn();
    toast.show(message, async () => {
      if ((await attempt('reopen', { root, slug, version })) && nav.detail) nav.openTask({ root, repo, slug });
    });
  };
}

export function accept(task: Seen, words?: string): Promise<string | undefined> {
  const { root, slug, version, label } = task;
  return refusalOf('accept', { root, slug, version, words }, closing(task, app.text.accepted(label)));
}

export function drop(task: Seen, reason: string): Promise<string | undefined> {
  const { root, slug, version, label } = task;
  return refusalOf('drop', { root, slug, version, reason }, closing(task, app.text.dropped(label)));
}
