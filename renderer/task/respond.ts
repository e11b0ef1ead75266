import { call } from '../api';
import { isAbout, whatHappensNext } from '../messages/messages';
import { app } from '../state/app.svelte';
import { toast } from '../state/toast.svelte';
import { movingOn } from '../tasks/decisions';
import type { OpenTask } from './open-task.svelte';

/** Sends the task back or answers it, says how the words will reach its agent, and goes on to the next. */
export function respond(open: OpenTask, operation: 'send-back' | 'answer', text: string) {
  const { root, slug, version } = open.seen;
  const moveOn = movingOn(open.address);
  const done = operation === 'answer' ? app.text.answered : app.text.sentBack;
  return open.decide(async () => {
    const reply = await call(operation, { root, slug, version, text });
    if (reply.ok) {
      toast.show(done(await whatHappensNext(isAbout(open.address))));
      moveOn();
    }
    return reply;
  });
}

/** Writes to the task's agent, and leaves its state as it is. */
export async function tell(open: OpenTask, text: string) {
  const { root, slug } = open.address;
  const reply = await open.write(() => call('tell', { root, slug, text }));
  if (reply.ok) toast.show(app.text.agents.sent(await whatHappensNext(isAbout(open.address))));
  return reply;
}
