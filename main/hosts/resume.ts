import { isLive, mayBeOpen } from '../agents/sessions/all';
import { readSession, sessionFile } from '../agents/sessions/journal';
import { hasWaiter } from '../agents/sessions/waiter';
import type { Caller } from '../settings/caller';
import { refusal } from '../text/refusal';
import { findHost } from './list';
import { environmentFor, locateHost } from './program';
import { RESUME_TEXT } from './protocol/wake-text';
import { commandLine } from './terminal/command-line';
import { openOnce } from './terminal/once';
import { openInTerminal } from './terminal/open';

type Surroundings = Pick<Caller, 'home' | 'env' | 'now'>;

/** An open session is refused: Codex would fail, and Claude Code would run a second copy under the same id. */
function resumption(id: string, { home, now }: Surroundings) {
  const session = readSession(sessionFile(home, id, 'jsonl'), id);
  const host = findHost(session.host);
  // An id that starts with a dash would be read as an option.
  if (!host?.hooks || id.startsWith('-')) throw refusal('hosts.cannot-resume');
  const isOpen = isLive(session, now()) || (mayBeOpen(session) && hasWaiter(home, id));
  if (isOpen) throw refusal('hosts.still-open', { name: host.name });
  const { program, resumeArguments, resumeVariable } = host.hooks;
  if (!resumeArguments) throw refusal('hosts.resume-by-hand', { name: host.name });
  const args = resumeArguments({ session: id, prompt: RESUME_TEXT });
  const env = { ...session.hostEnv, ...(resumeVariable && { [resumeVariable]: id }) };
  return { host, session, command: { cwd: session.cwd, program, args, env } };
}

/** For the owner to paste into a shell, which has a PATH of its own. */
export function resumeCommand(id: string, surroundings: Surroundings, platform = process.platform): string {
  const { command } = resumption(id, surroundings);
  const { PATH, ...env } = command.env;
  return commandLine({ ...command, env }, platform);
}

export async function resumeInTerminal(id: string, surroundings: Surroundings): Promise<void> {
  const { host, session, command } = resumption(id, surroundings);
  const { home, env, now } = surroundings;
  await openOnce(sessionFile(home, id, 'resumed'), now(), refusal('hosts.opening'), () =>
    openInTerminal(locateHost(host, command, env), { home, env: environmentFor(host, session, env) }),
  );
}
