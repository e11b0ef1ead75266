import { refusal, unlessFailed } from '../../text/refusal';
import { sessionsClosing } from '../../agents/sessions/caller';
import { isQuoteOfOwner } from '../../agents/sessions/signoff';
import { SHELL_VARIABLES } from '../../hosts/list';
import type { Context } from '../define';

/** Refuses a sign-off that the owner did not give to the calling agent. Where no session is known, it passes. */
export function assertOwnersWords(root: string, input: { slug: string; signoff: string }, context: Context): void {
  if (context.caller !== 'agent') return;
  // A sandbox may keep the sessions from being read, and then nothing is known.
  const isInvented = unlessFailed(() => {
    const sessions = sessionsClosing({ root, slug: input.slug }, context, SHELL_VARIABLES);
    return sessions.length > 0 && !sessions.some(({ id }) => isQuoteOfOwner(context.home, id, input.signoff));
  });
  if (isInvented) throw refusal('agents.signoff-not-owners');
}
