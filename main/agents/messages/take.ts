// Takes messages out of the outbox and into a reply.
import { fingerprint } from '../../fs/digest';
import { unlessFailed } from '../../text/refusal';
import { byteLength } from '../../text/text';
import type { Journal } from '../sessions/journal';
import type { OwnerMessage } from './message';
import type { Receipt } from './receipt';
import { isHeld, type Marker, moveMarker, type Stored } from './store';
import { bodyOf, partOf } from './wording';

const GAP = '\n\n';

export interface Taker {
  home: string;
  now: () => number;
  /** Without it, a message counts as delivered as soon as it is taken. */
  receipts?: Receipt[];
}

export interface Taken {
  text: string;
  messages: OwnerMessage[];
}

function issueReceipt({ home, now, receipts }: Taker, claimed: Marker, after: Parameters<typeof moveMarker>[2]): void {
  // If either fails, the claim runs out by itself.
  const receipt = {
    confirm: () => void unlessFailed(() => moveMarker(home, claimed, after, now())),
    release: () => void unlessFailed(() => moveMarker(home, claimed, { phase: 'pending' }, now())),
  };
  if (receipts) receipts.push(receipt);
  else receipt.confirm();
}

/** The task's file holds these words too, and the session must not be given them again from there. */
function noteGiven(journal: Journal, { kind, task, at }: OwnerMessage): void {
  if (!task || (kind !== 'send-back' && kind !== 'answer')) return;
  journal.record({ kind: 'add', to: 'delivered', values: { [task.slug]: at } });
}

/** Gives a session as many of the messages as fit in `bytes`, in order. Only one that is too long by itself is split. */
export function takeMessages(waiting: Stored[], journal: Journal, bytes: number, taker: Taker): Taken {
  const { home, now } = taker;
  const reader = fingerprint(journal.session.id);
  const texts: string[] = [];
  const messages: OwnerMessage[] = [];
  let room = bytes;
  for (const { message, marker } of waiting) {
    if (isHeld(marker, now())) continue;
    // What another session has read of it is no use to this one.
    const start = marker.reader === reader ? marker.given : 0;
    const { text, end } = partOf(message, start, room, journal.session.host !== undefined);
    const isWhole = end === bodyOf(message).length;
    if (end === start || (!isWhole && texts.length > 0)) break;
    const claimed = unlessFailed(() => moveMarker(home, marker, { phase: 'claimed' }, now()));
    if (!claimed) continue;
    issueReceipt(taker, claimed, { phase: isWhole ? 'delivered' : 'pending', given: end, reader });
    noteGiven(journal, message);
    texts.push(text);
    messages.push(message);
    room -= byteLength(text + GAP);
    if (!isWhole) break;
  }
  return { text: texts.join(GAP), messages };
}
