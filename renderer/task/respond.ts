import { call } from '../api';
import { commentDrafts } from '../comments/drafts.svelte';
import { isAbout, whatHappensNext } from '../messages/messages';
import { app } from '../state/app.svelte';
import { taskKey } from '../state/route';
import { toast } from '../state/toast.svelte';
import { accept, movingOn } from '../tasks/decisions';
import { agreesDespite, doubtsOfRow, doubtsOfTask } from '../tasks/doubts';
import type { OpenTask } from './open-task.svelte';

/** Sends the task back or answers it, says how the words will reach its agent, and goes on to the next. */
export function respond(open: OpenTask, operation: 'send-back' | 'answer', words: string) {
  const { root, slug, version } = open.seen;
  const moveOn = movingOn(open.address);
  const done = operation === 'answer' ? app.text.answered : app.text.sentBack;
  const digest = open.review.seen?.digest;
  const send = (text: string) =>
    operation === 'answer'
      ? call(operation, { root, slug, version, text })
      : call(operation, { root, slug, version, digest, text });
  return open.decide(async () => {
    const reply = await commentDrafts.send(taskKey(open.address), words, send);
    if (reply.ok) {
      toast.show(done(await whatHappensNext(isAbout(open.address))));
      moveOn();
    }
    return reply;
  });
}

/** Writes to the task's agent, and leaves its state as it is. */
export async function tell(open: OpenTask, words: string) {
  const { root, slug } = open.address;
  const reply = await open.write(() =>
    commentDrafts.send(taskKey(open.address), words, (text) => call('tell', { root, slug, text })),
  );
  if (reply.ok) toast.show(app.text.agents.sent(await whatHappensNext(isAbout(open.address))));
  return reply;
}

/** Accepts what is on screen. Resolves to undefined if the owner thinks again. */
export async function acceptOpen(open: OpenTask) {
  const { task, seen, review } = open;
  if (!task) return undefined;
  // Until the changes are on screen the owner knows no more than the row said, so it is accepted as a row is.
  const shown = review.seen;
  const doubts = !shown && task.row ? doubtsOfRow(task.row) : doubtsOfTask(task, shown?.checks ?? []);
  if (doubts.length > 0 && !(await agreesDespite(seen.label, doubts))) return undefined;
  const reply = await open.decide(() => accept(seen, shown?.digest ?? task.row?.round?.digest));
  if (!reply.ok) await review.reload();
  return reply;
}
