import type { OwnerMessage } from '../../agents/messages/message';
import { type Routed, routeMessages } from '../../agents/messages/routing';
import { isNeedless, type Standing, standingOf } from '../../agents/messages/state';
import { deliveredMarkers, readOpen, type Stored, withTexts } from '../../agents/messages/store';
import type { Session } from '../../agents/sessions/session';
import { fingerprint } from '../../fs/digest';
import { canResume } from '../../hosts/can-resume';
import { trueState } from '../../hosts/true-state';
import { isInSample, isSampleSession } from '../../repos/sample';
import { shorten } from '../../text/text';

const DELIVERED_SHOWN = 100;
const DELIVERED_CHARACTERS = 300;

/** One of the owner's messages, as the panel and the Inbox show it. */
export interface MessageRow extends Standing, Pick<OwnerMessage, 'id' | 'at' | 'kind' | 'via' | 'question'> {
  /** Whole until it is delivered. */
  text: string;
  /** Its task's checkout, or else its session's folder, and the name of that. */
  root: string;
  name: string;
  slug?: string;
  /** Of its task, until it is delivered. */
  label?: string;
  /** The session that it is for or that got it, and that session's host. */
  session?: string;
  host?: string;
  /** Its session has ended, and its host can open it again. */
  canResume?: boolean;
  deliveredAt?: number;
}

function rowOf(message: OwnerMessage, session: Session | undefined, nameOf: (root: string) => string) {
  const { id, at, kind, via, text, question, task } = message;
  const root = task?.root ?? session?.root ?? session?.cwd ?? '';
  const name = nameOf(task?.sharedRoot ?? root);
  return { id, at, kind, via, text, question, root, name, slug: task?.slug, session: session?.id, host: session?.host };
}

/** A real agent that takes up a task of the sample gets its messages as usual. */
function isForSampleAgent({ message: { task }, recipient }: Routed, home: string): boolean {
  if (recipient !== undefined) return isSampleSession(recipient);
  return task !== undefined && isInSample(home, task.root);
}

/** The owner's messages, as last read. */
export class MessageList {
  #open: Stored[] = [];
  #delivered: Stored[] = [];

  constructor(private readonly home: string) {}

  read(): void {
    this.#open = readOpen(this.home);
    const latest = deliveredMarkers(this.home).sort((a, b) => b.since - a.since);
    this.#delivered = withTexts(this.home, latest.slice(0, DELIVERED_SHOWN));
    // One may have been delivered between the two listings.
    this.#open = this.#open.filter(({ marker }) => !latest.some(({ id }) => id === marker.id));
  }

  /** Oldest first. */
  rows(sessions: Session[], now: number, nameOf: (root: string) => string): MessageRow[] {
    const open = routeMessages(this.#open, this.home, now, { sessions: () => sessions }).map((routed): MessageRow => {
      const recorded = sessions.find(({ id }) => id === routed.recipient);
      const session = recorded && trueState(recorded);
      const isSample = isForSampleAgent(routed, this.home);
      const standing: Standing = isSample ? { state: 'in-sample' } : standingOf(routed, session, now);
      return {
        ...rowOf(routed.message, session, nameOf),
        label: routed.head?.label ?? routed.message.task?.label,
        ...standing,
        canResume: standing.reason === 'ended' && canResume(session?.host),
      };
    });
    const readers = new Map(sessions.map((session) => [fingerprint(session.id), session]));
    const delivered = this.#delivered.map(({ message, marker }): MessageRow => ({
      ...rowOf(message, readers.get(marker.reader), nameOf),
      text: shorten(message.text, DELIVERED_CHARACTERS),
      question: message.question && shorten(message.question, DELIVERED_CHARACTERS),
      state: 'delivered',
      deliveredAt: marker.since,
    }));
    return [...open.filter((row) => !isNeedless(row.kind, row)), ...delivered].sort((a, b) => a.at - b.at);
  }
}
