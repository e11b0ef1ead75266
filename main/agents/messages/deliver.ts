// What a session with hooks is given of the owner's messages, at each kind of event.
import { fingerprint } from '../../fs/digest';
import type { ActiveSession } from '../active-session';
import { liveSession } from '../sessions/all';
import type { OwnerMessage } from './message';
import { discardUnsent } from './recorded';
import { type Routed, routeMessages } from './routing';
import { standingOf } from './state';
import { deliveredMarkers, isHeld, readOpen, withTexts } from './store';
import { type Taken, takeMessages } from './take';
import { wholeText } from './wording';

/** A resident section is replaced as a whole, so a message in parts would lose its start. This fits the longest. */
const SECTION_BYTES = 400_000;

/** The open messages that concern this session or its repository. */
function messagesNear({ journal: { session }, runtime }: ActiveSession): Routed[] {
  const { home, now } = runtime;
  const near = readOpen(home).filter(
    ({ message }) =>
      message.session === session.id ||
      message.sentTo === session.id ||
      (message.task !== undefined && message.task.sharedRoot === session.root),
  );
  return routeMessages(discardUnsent(near, home, now()), home, now(), { asking: session });
}

function ownMessages(active: ActiveSession): Routed[] {
  return messagesNear(active).filter(({ recipient }) => recipient === active.journal.session.id);
}

/** Takes the session's own messages, as far as they fit. */
export function deliver(active: ActiveSession, bytes: number): Taken {
  return takeMessages(ownMessages(active), active.journal, bytes, active.runtime);
}

/** The same for a resident section, which also keeps what it was given since the owner's last prompt. */
export function deliverInSection(active: ActiveSession): Taken {
  const { journal, runtime } = active;
  const { id, promptedAt } = journal.session;
  const ofThisTurn = deliveredMarkers(runtime.home).filter(
    ({ reader, since }) => reader === fingerprint(id) && since >= promptedAt,
  );
  const kept = withTexts(runtime.home, ofThisTurn).map(({ message }) => message);
  const taken = takeMessages(ownMessages(active), journal, SECTION_BYTES, runtime);
  return {
    text: [...kept.map(wholeText), taken.text].filter(Boolean).join('\n\n'),
    messages: [...kept, ...taken.messages],
  };
}

/**
 * Why the session may not end its turn yet, or nothing. It cannot loop: each reason uses up some of a message, or for a
 * resident section, which delivers at the next step, is given once for the same messages.
 */
export function reasonToGoOn(active: ActiveSession): string {
  const { host, journal, runtime } = active;
  if (!host.hasResidentSection) return deliver(active, host.contextBytes).text;
  const waiting = ownMessages(active).filter(({ marker }) => !isHeld(marker, runtime.now()));
  const stoppedFor = fingerprint(waiting.map(({ message }) => message.id).join());
  if (waiting.length === 0 || journal.session.given.stoppedFor === stoppedFor) return '';
  journal.record({ kind: 'add', to: 'given', values: { stoppedFor } });
  return "The owner has written to you. The message is in Ledgerbar's section of your instructions.";
}

/** The messages about this repository's tasks whose own sessions are not at work. Showing them delivers nothing. */
export function othersUndelivered(active: ActiveSession): OwnerMessage[] {
  const { home, now } = active.runtime;
  const { id, root } = active.journal.session;
  function isStranded(routed: Routed): boolean {
    const session = routed.recipient === undefined ? undefined : liveSession(home, routed.recipient, now());
    const { state } = standingOf(routed, session, now());
    return state === 'undelivered' || state === 'waking';
  }
  return messagesNear(active)
    .filter(({ message, recipient }) => recipient !== id && message.task && message.task.sharedRoot === root)
    .filter(isStranded)
    .map(({ message }) => message);
}
