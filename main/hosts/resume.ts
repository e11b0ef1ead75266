import type { Session } from '../agents/sessions/session';
import { shellWord } from './launcher';

/** The hooks give a resumed session the feedback itself, so none of the owner's text is in the command. */
const PROMPT = 'Deal with the feedback in the ledger.';

export function resumeCommand({ host, id, cwd }: Pick<Session, 'host' | 'id' | 'cwd'>): string {
  const [session, prompt] = [shellWord(id), shellWord(PROMPT)];
  const commands = {
    claude: `claude --resume ${session} ${prompt}`,
    codex: `codex resume ${session} ${prompt}`,
    dsh: `dsh --profile tui --resume ${session}`,
  };
  return `cd ${shellWord(cwd)} && ${commands[host ?? 'claude']}`;
}
