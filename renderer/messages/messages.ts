import type { MessageRow, TaskAddress } from '../../main/desktop/panel-types';
import { call } from '../api';
import { app } from '../state/app.svelte';
import { messages } from '../state/lists.svelte';
import { nav } from '../state/nav.svelte';
import { keyOf } from '../state/route';

export interface MessageItem {
  kind: 'message';
  key: string;
  message: MessageRow;
}

type Test = (message: MessageRow) => boolean;

export const isAbout =
  ({ root, slug }: Pick<TaskAddress, 'root' | 'slug'>): Test =>
  (message) =>
    message.root === root && message.slug === slug;

export const isFor =
  (session: string): Test =>
  (message) =>
    message.session === session;

/** Oldest first. */
export const messagesThat = (test: Test): MessageRow[] => messages.all.filter(test).sort((a, b) => a.at - b.at);

export function undeliveredItems(): MessageItem[] {
  return messagesThat(({ state }) => state === 'undelivered').map((message) => ({
    kind: 'message',
    key: keyOf({ kind: 'message', id: message.id }),
    message,
  }));
}

export const openMessage = ({ id }: MessageRow): void => nav.open({ kind: 'message', id });

/** A sentence on where a message is, and on what will bring it to an agent. */
export function outlookOf({ state, reason }: MessageRow): string {
  const t = app.text.messages;
  return state === 'undelivered' ? t.reasons[reason ?? 'no-session'] : t.outlooks[state];
}

/** The outlook of the message just sent. The app is asked, since the page may not have heard of it yet. */
export async function whatHappensNext(test: Test): Promise<string> {
  const reply = await call('message.list', {});
  const sent = reply.ok ? reply.value.messages.findLast(test) : undefined;
  return sent ? outlookOf(sent) : '';
}
