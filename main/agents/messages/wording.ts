import { indented } from '../../ledger/snapshot';
import { byteLength, firstBytes, shorten } from '../../text/text';
import type { MessageKind, OwnerMessage } from './message';

const CONTINUES = '(It continues after your next tool call. Read all of it before you act on it.)';
const CONTINUES_ON_REQUEST = '(It continues: call todo_start again, and read all of it before you act on it.)';

const SUBJECTS: Record<MessageKind, (slug: string) => string> = {
  start: (slug) => `gave you the task ${slug}. Take it up with todo_start, which gives its brief`,
  'send-back': (slug) => `sent ${slug} back. Deal with this, then submit it again`,
  answer: (slug) => `answered your question on ${slug}`,
  note: (slug) => `wrote about ${slug}`,
  accept: (slug) => `accepted ${slug}, which is now closed, and wrote`,
  drop: (slug) => `dropped ${slug}, which is now closed. Stop work on it. The reason`,
  queued: () => 'queued this for this turn',
  reply: () => 'wrote to you',
};

function heading({ kind, via, task, handedAt }: OwnerMessage): string {
  const channel = via === 'agent' ? 'as relayed by an agent or a script' : `from the ${via}`;
  const speaker = kind === 'queued' ? 'The owner' : `The owner (${channel})`;
  const isHanded = handedAt !== undefined && task && kind !== 'accept' && kind !== 'drop';
  const lead = isHanded ? `${task.slug} is handed to you: call todo_start with take_over. ` : '';
  return `${lead}${speaker} ${SUBJECTS[kind](task?.slug ?? '')}:`;
}

/** All that there is to deliver of a message. */
export const bodyOf = ({ question, text }: OwnerMessage): string =>
  question ? `Question: ${question}\nAnswer: ${text}` : text;

export const wholeText = (message: OwnerMessage): string => [heading(message), ...indented(bodyOf(message))].join('\n');

/** As much of a message as fits in `bytes`, from the character `start`. `end` is where the next part starts. */
export function partOf(
  message: OwnerMessage,
  start: number,
  bytes: number,
  hasHooks: boolean,
): { text: string; end: number } {
  const rest = bodyOf(message).slice(start);
  const title = start > 0 ? `(Continued) ${heading(message)}` : heading(message);
  const ending = hasHooks ? CONTINUES : CONTINUES_ON_REQUEST;
  const worded = (part: string) => [title, ...indented(part), ...(part === rest ? [] : [ending])].join('\n');
  let part = firstBytes(rest, bytes);
  while (part && byteLength(worded(part)) > bytes) part = firstBytes(part, Math.floor(byteLength(part) * 0.95));
  // A part ends between words where it can.
  const lastSpace = part === rest ? -1 : Math.max(part.lastIndexOf('\n'), part.lastIndexOf(' '));
  if (lastSpace > part.length / 2) part = part.slice(0, lastSpace + 1);
  return { text: worded(part), end: start + part.length };
}

const UNDELIVERED_SHOWN = 5;

/** For a session that they are not addressed to. Each gets an equal share of `bytes`, so that none hides another. */
export function undeliveredText(messages: OwnerMessage[], bytes: number): string {
  if (messages.length === 0) return '';
  const shown = messages.slice(-UNDELIVERED_SHOWN);
  const worded = (characters: number) =>
    [
      "These messages have not reached their tasks' agents, and are not addressed to you. If you are asked to take up one that is open, todo_start gives its messages whole.",
      ...shown.map((message) =>
        wholeText({
          ...message,
          handedAt: undefined,
          text: shorten(message.text, characters),
          question: message.question && shorten(message.question, characters),
        }),
      ),
      ...(messages.length > shown.length ? [`There are ${messages.length - shown.length} earlier ones.`] : []),
    ].join('\n');
  let characters = 1000;
  while (characters > 10 && byteLength(worded(characters)) > bytes) characters = Math.floor(characters * 0.8);
  return firstBytes(worded(characters), bytes);
}
