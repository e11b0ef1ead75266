import { readdress, sendMessage, withdrawMessage } from '../../agents/messages/send';
import { readOpen, type Stored } from '../../agents/messages/store';
import { liveSession } from '../../agents/sessions/all';
import { readSession, sessionFile } from '../../agents/sessions/journal';
import { tellTask } from '../../ledger/changes/review';
import { isInSample, isSampleSession } from '../../repos/sample';
import { refusal } from '../../text/refusal';
import type { Context, Handlers } from '../define';
import { openWorkspace } from '../open-workspace';
import type { messageOperations } from './contract';
import { announce, cannotWake, changeAndSend, relayNotice } from './sending';

function requireOpen(id: string, { home }: Context): Stored {
  const stored = readOpen(home).find(({ message }) => message.id === id);
  if (!stored) throw refusal('mail.not-waiting');
  return stored;
}

function isSamples({ message: { task, session } }: Stored, home: string): boolean {
  return task ? isInSample(home, task.root) : isSampleSession(session);
}

export const handlers: Handlers<typeof messageOperations> = {
  tell: (input, context) =>
    changeAndSend(input, context, (draft, post) => {
      const { slug, text } = input;
      tellTask(draft, input, context.caller);
      post.send({ kind: 'note', text, awaitsStart: !post.hasAgent });
      const lead = post.hasAgent
        ? `Sent to the agent on ${slug}.`
        : `No agent is on ${slug}. The next one will get it.`;
      return { slug, message: lead + relayNotice(context) };
    }),

  async 'agent.reply'({ id, text }, context) {
    const { home, now, caller } = context;
    // A session may end while the owner is typing. The reply is then kept, as undelivered.
    const session = readSession(sessionFile(home, id, 'jsonl'), id);
    if (session.host === undefined) throw refusal('mail.no-session');
    const to = { session: id, cannotWake: cannotWake(id, context) };
    const { message } = sendMessage(home, { kind: 'reply', at: now(), via: caller, text, ...to });
    await announce(message, context);
    return { id: message.id };
  },

  'message.list': async (_input, context) => ({ messages: (await openWorkspace(context)).messages }),

  async 'message.withdraw'({ id }, context) {
    const { marker } = requireOpen(id, context);
    if (!withdrawMessage(context.home, marker, context.now())) throw refusal('mail.not-waiting');
    await context.onWritten?.({ kind: 'messages' });
    return { id };
  },

  async 'message.hand-over'({ id, session }, context) {
    const { home, now } = context;
    if (liveSession(home, session, now())?.host === undefined) throw refusal('mail.no-session');
    const stored = requireOpen(id, context);
    if (isSamples(stored, home) !== isSampleSession(session)) throw refusal('sample.no-hand-over');
    const to = { session, cannotWake: cannotWake(session, context) };
    const message = readdress(home, stored, to, now());
    if (!message) throw refusal('mail.not-waiting');
    await announce(message, context);
    return { id };
  },
};
