import { Refusal, unlessFailed } from '../../text/refusal';
import { sessionsClosing } from '../../agents/sessions/caller';
import { isQuoteOfOwner, SIGNOFF_REFUSED } from '../../agents/sessions/signoff';
import type { Context } from '../define';

/** Refuses a sign-off that the owner did not give to the calling agent. Where no session is known, it passes. */
export function assertOwnersWords(root: string, input: { slug: string; signoff: string }, context: Context): void {
  if (context.caller !== 'agent') return;
  // A sandbox may keep the sessions from being read, and then nothing is known.
  const isInvented = unlessFailed(() => {
    const sessions = sessionsClosing({ root, slug: input.slug }, context);
    return sessions.length > 0 && !sessions.some(({ id }) => isQuoteOfOwner(context.home, id, input.signoff));
  });
  if (isInvented) throw new Refusal('forbidden', SIGNOFF_REFUSED);
}
