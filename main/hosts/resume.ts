import type { Session } from '../agents/sessions/session';
import { refusal } from '../text/refusal';
import { shellWord } from './launcher';
import { findHost } from './list';

/** The hooks give a resumed session the feedback itself, so none of the owner's text is in the command. */
const PROMPT = 'Deal with the feedback in the ledger.';

export function resumeCommand({ host, id, cwd }: Pick<Session, 'host' | 'id' | 'cwd'>): string {
  const hooks = findHost(host)?.hooks;
  if (!hooks) throw refusal('hosts.cannot-resume');
  const command = hooks.resumeCommand({ session: shellWord(id), prompt: shellWord(PROMPT) });
  return `cd ${shellWord(cwd)} && ${command}`;
}
