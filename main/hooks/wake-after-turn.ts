import type { AgentEvent } from '../agents/events';
import { hasOpenMessages } from '../agents/messages/store';
import type { Context } from '../operations/define';
import { unlessFailed } from '../text/refusal';

/** A sender does not wake a session that is working, so a turn that ends without its message has to see to that. */
export async function wakeIfMissed({ kind }: AgentEvent, sessionId: string, context: Context): Promise<void> {
  if (kind !== 'turn-end' && kind !== 'turn-cut-short') return;
  if (!unlessFailed(() => hasOpenMessages(context.home))) return;
  const { wakeRecipient } = await import('../hosts/wake');
  await wakeRecipient(sessionId, context);
}
