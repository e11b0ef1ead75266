/**
 * All that a session is told in order to wake it. A host passes it on as if the owner had typed it, so the
 * owner's words are not in it: the prompt hook adds those. No shell reads any of its characters as syntax.
 */
export const WAKE_TEXT = '[Ledgerbar] The owner has left you a message. Read it in your context, and act on it.';

export const RESUME_TEXT =
  '[Ledgerbar] This session was resumed. Act on any message in your context, and go on with your task.';

const START_LEAD = '[Ledgerbar] The owner has given you the task ';
const START_END =
  ' in the ledger. Take it up with todo_start, or with the command ledgerbar claim. Either gives its brief. Then do it.';

/** A new session's first prompt. It only points to the task, whose words are the repository's and so untrusted. */
export const startText = (slug: string): string => START_LEAD + slug + START_END;

function withoutStartText(prompt: string): string {
  const [slug] = prompt.split(START_LEAD, 2)[1]?.split(' ', 1) ?? [];
  return slug === undefined ? prompt : prompt.replaceAll(startText(slug), '');
}

const STOP_LEAD = '[Ledgerbar] Before you stop, read this and act on it.';

/** For a host that sends the reason for going on back through its prompt hook, as if the owner had typed it. */
export const asStopReason = (text: string): string => `${STOP_LEAD}\n${text}`;

/** A reason quotes messages, which can hold anything, so nothing after its start is taken for the owner's. */
const beforeStopReason = (prompt: string): string => prompt.split(STOP_LEAD, 1)[0] ?? '';

/** A host can join a prompt of ours to one that the owner typed. */
export const withoutOurText = (prompt: string): string =>
  withoutStartText(beforeStopReason(prompt)).replaceAll(WAKE_TEXT, '').replaceAll(RESUME_TEXT, '');
