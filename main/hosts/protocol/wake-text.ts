/**
 * All that a session is told in order to wake it. A host passes it on as if the owner had typed it, so the
 * owner's words are not in it: the prompt hook adds those. No shell reads any of its characters as syntax.
 */
export const WAKE_TEXT = '[Ledgerbar] The owner has left you a message. Read it in your context, and act on it.';

export const RESUME_TEXT =
  '[Ledgerbar] This session was resumed. Act on any message in your context, and go on with your task.';

/** A host can join a prompt of ours to one that the owner typed. */
export const withoutOurText = (prompt: string): string => prompt.replaceAll(WAKE_TEXT, '').replaceAll(RESUME_TEXT, '');
