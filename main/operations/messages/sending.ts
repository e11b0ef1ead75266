// The one path by which an operation sends the owner's words.
import type { MessageKind, OwnerMessage } from '../../agents/messages/message';
import { loggedAs, wasNeverMade } from '../../agents/messages/recorded';
import { recipientOf, sessionOn } from '../../agents/messages/routing';
import { sendMessage } from '../../agents/messages/send';
import { moveMarker, removeMessage, type Stored } from '../../agents/messages/store';
import { liveSession } from '../../agents/sessions/all';
import { canWake } from '../../hosts/can-wake';
import { trueState } from '../../hosts/true-state';
import { wakeRecipient } from '../../hosts/wake';
import type { Worker } from '../../ledger/changes/claim';
import type { Draft } from '../../ledger/draft';
import { openTaskLedger, type TaskAddress } from '../../ledger/find';
import { sharedLedgerIn } from '../../ledger/shared';
import { isSlug } from '../../ledger/slug';
import { unlessFailed } from '../../text/refusal';
import { writeLedger } from '../change-ledger';
import type { Context } from '../define';

export interface Words {
  kind: MessageKind;
  text: string;
  question?: string;
  awaitsStart?: boolean;
  /** The session that is to get them, in place of the one on the task. */
  session?: string;
}

export interface Post {
  /** Whether an agent is on the task, or has been. */
  hasAgent: boolean;
  /** Sends the words if the change is made, and not otherwise. Call it once the change is in the draft. */
  send: (words: Words) => void;
}

/** Asked before sending, because whatever wakes a session is used up by doing so. */
export function cannotWake(id: string | undefined, { home, now }: Context): boolean {
  const session = id === undefined ? undefined : liveSession(home, id, now());
  return session !== undefined && trueState(session).status === 'idle' && !canWake(home, session);
}

/** Every operation calls this once it has sent a message, or given one a new recipient. */
export async function announce(message: OwnerMessage, context: Context): Promise<void> {
  await context.onWritten?.({ kind: 'messages' });
  const recipient = recipientOf(context.home, message.id, context.now());
  if (recipient !== undefined) await wakeRecipient(recipient, context);
}

/** Changes a task and sends words about it: both or neither, wherever this process may die. */
export async function changeAndSend<T extends object>(
  input: TaskAddress & { slug: string },
  context: Context,
  work: (draft: Draft, post: Post, worker: Worker) => T,
) {
  const { home, now, caller } = context;
  const { slug } = input;
  const ledger = await openTaskLedger(input, context);
  const task = { root: ledger.root, slug, sharedRoot: sharedLedgerIn(ledger.root)?.root ?? ledger.root };
  const staged: Stored[] = [];

  function attempt(draft: Draft, worker: Worker): T {
    // A change is made again if another program wrote the same file meanwhile.
    for (const { marker } of staged.splice(0)) removeMessage(home, marker);
    const before = isSlug(slug) ? draft.task(slug) : undefined;
    const sentTo = before && sessionOn(draft, before, task.sharedRoot, home, draft.now);
    function send(words: Words): void {
      const event = draft.events.find((each) => 'slug' in each && each.slug === slug);
      const about = { task: { ...task, label: before?.label }, logged: event && loggedAs(event) };
      const content = { ...words, ...about, at: draft.now, via: caller, sentTo };
      staged.push(
        sendMessage(home, { ...content, cannotWake: cannotWake(words.session ?? sentTo, context) }, 'staged'),
      );
    }
    return work(draft, { hasAgent: (sentTo ?? before?.holder) !== undefined, send }, worker);
  }

  const outcome = await writeLedger(ledger, context, attempt, input.root).catch((error: unknown) => {
    for (const { marker, message } of staged) {
      if (wasNeverMade(message)) unlessFailed(() => removeMessage(home, marker));
    }
    throw error;
  });
  for (const { marker, message } of staged) {
    moveMarker(home, marker, { phase: 'pending' }, now());
    await announce(message, context);
  }
  return outcome;
}

export const relayNotice = ({ caller }: Context): string =>
  caller === 'agent' ? ' It is recorded as relayed by an agent.' : '';
