import type { Channel } from '../../ledger/states';

export type MessageKind = 'start' | 'send-back' | 'answer' | 'note' | 'accept' | 'drop' | 'queued' | 'reply';

export interface MessageTask {
  /** The checkout whose ledger holds the task's file. */
  root: string;
  slug: string;
  /** The root of the ledger that the repository's sessions share. It is nearly always `root`. */
  sharedRoot: string;
  /** Its title when the message was sent, to name it by once it is closed. */
  label?: string;
}

/** Something that the owner wrote to an agent. It has a task, a session, or both. */
export interface OwnerMessage {
  id: string;
  at: number;
  kind: MessageKind;
  via: Channel;
  text: string;
  /** What it answers. */
  question?: string;
  /** It goes to whoever holds this task. */
  task?: MessageTask;
  /** It goes to this session: a reply, a queued item, a task to start, or a message that the owner handed over at `handedAt`. */
  session?: string;
  handedAt?: number;
  /** The session that was on the task when it was sent. It gets the message unless another has taken the task up. */
  sentTo?: string;
  /** Its session was idle, with no way to wake it, when it was sent or handed over. */
  cannotWake?: boolean;
  /** It is a note on a task that nobody had started, so no agent is overdue to read it. */
  awaitsStart?: boolean;
  /** The start of its entry in the ledger's log. After a crash, that shows whether the ledger took the change. */
  logged?: string;
}

/** It tells of a task's closing, and is void if the task is open again. */
export const isAboutClosing = ({ kind }: OwnerMessage): boolean => kind === 'accept' || kind === 'drop';
