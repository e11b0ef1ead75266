// Whoever takes a task up gets its messages in the reply, which is the only way to a host without hooks.
import { routeMessages } from '../../agents/messages/routing';
import { hasOpenMessages, readOpen } from '../../agents/messages/store';
import { type Taken, takeMessages } from '../../agents/messages/take';
import { Journal } from '../../agents/sessions/journal';
import { unlessFailed } from '../../text/refusal';
import type { Context } from '../define';
import { workerFor } from '../worker';

/** Hosts cut a tool's or a command's output at about 30,000 characters, and the brief needs room too. */
export const REPLY_BYTES = 20_000;
const NOTHING: Taken = { text: '', messages: [] };

interface TakenUp {
  root: string;
  slug?: string | undefined;
  state?: string | undefined;
}

/** For a change that an agent has just made. It is given the messages about the task if it now holds that. */
export function takeTaskMessages({ root, slug, state }: TakenUp, context: Context): Taken {
  const { home, now, caller } = context;
  if (caller !== 'agent' || state === undefined || state === 'todo' || !hasOpenMessages(home)) return NOTHING;
  const open = readOpen(home).filter(({ message }) => message.task?.root === root && message.task.slug === slug);
  const id = open.length > 0 ? workerFor(root, undefined, context).claimant()?.holder.session : undefined;
  if (id === undefined) return NOTHING;
  const journal = new Journal(home, id, now);
  // A subagent's call does not use a message up. The session's hooks will give it to the main agent.
  if (journal.session.isLastCallSubagents) return NOTHING;
  const held = routeMessages(open, home, now()).filter(({ head }) => head?.holder?.session === id);
  const taken = takeMessages(held, journal, REPLY_BYTES, context);
  // The task is claimed by now, also where a sandbox keeps the session from being written.
  unlessFailed(() => journal.save());
  return taken;
}

export function withTaskMessages<Changed extends TakenUp & { message: string }>(
  changed: Changed,
  context: Context,
): Changed {
  const { text } = takeTaskMessages(changed, context);
  return text ? { ...changed, message: `${changed.message}\n${text}` } : changed;
}
