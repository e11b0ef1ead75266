import spawn from 'cross-spawn';
import { once } from 'node:events';
import { mayBeOpen } from '../agents/sessions/all';
import { readSession, sessionFile } from '../agents/sessions/journal';
import type { Caller } from '../settings/caller';
import { userHome } from '../settings/home';
import { findHost } from './list';
import { environmentFor, locateHost } from './program';
import { WAKE_TEXT } from './protocol/wake-text';
import type { Command } from './terminal/command-line';
import { claimWakeUp } from './wake-up';

const COMMAND_MS = 8000;

async function run({ program, args, cwd }: Command, env: NodeJS.ProcessEnv): Promise<void> {
  const child = spawn(program, args, { cwd, env, timeout: COMMAND_MS, windowsHide: true, stdio: 'ignore' });
  await once(child, 'exit');
  if (child.exitCode !== 0) throw new Error(`${program} failed.`);
}

/**
 * Wakes a session that is idle and has a message waiting. One that has a waiter sees the message by itself. A failure
 * is not the sender's: the message is kept, and soon shows as undelivered.
 */
export async function wakeRecipient(id: string, { home, env, now }: Pick<Caller, 'home' | 'env' | 'now'>) {
  let giveBack: (() => void) | undefined;
  try {
    const session = readSession(sessionFile(home, id, 'jsonl'), id);
    const host = findHost(session.host);
    if (!mayBeOpen(session) || host?.hooks?.waking?.kind !== 'command') return;
    giveBack = claimWakeUp(home, id, now());
    if (!giveBack) return;
    const { program, waking } = host.hooks;
    const args = waking.args({ session: id, prompt: WAKE_TEXT });
    // Not in the session's folder, where a repository could have settings or programs of its own.
    const command = { cwd: userHome(env), program, args, env: session.hostEnv ?? {} };
    await run(locateHost(host, command, env), { ...environmentFor(host, session, env), ...command.env });
  } catch {
    giveBack?.();
  }
}
