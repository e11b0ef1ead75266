// `ledgerbar hook wait-<host>`: stays until its session is idle and has a message, and then exits with the code that wakes it.
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { readSession, sessionFile } from '../agents/sessions/journal';
import { recordWaiter, waiterPid } from '../agents/sessions/waiter';
import { signatureOf } from '../fs/signature';
import { isRunning } from '../fs/lock-owner';
import { findHost } from '../hosts/list';
import { senderOf } from '../hosts/protocol/events';
import { fieldsIn } from '../hosts/protocol/fields';
import { WAKE_TEXT } from '../hosts/protocol/wake-text';
import { claimWakeUp } from '../hosts/wake-up';
import { ledgerbarHome, userHome } from '../settings/home';
import { unlessFailed } from '../text/refusal';

const WAKE_CODE = 2;
/** Polled, because a process's end cannot be watched, and a look that finds nothing is a few system calls. */
const LOOK_EVERY_MS = 400;
/** A resumed session counts as ended until its start hook, which runs beside this one, has finished or timed out. */
const STARTING_MS = 10_000;

/** Returns a function that says whether the session has ended. It reads the journal only when that has changed. */
function followEnd(home: string, id: string): () => boolean {
  const file = sessionFile(home, id, 'jsonl');
  const startedAt = performance.timeOrigin;
  let signature: string | undefined;
  let endedAt: number | undefined;
  return () => {
    const latest = signatureOf(file);
    if (latest !== signature) {
      signature = latest;
      const { status, at } = readSession(file, id);
      endedAt = status === 'ended' ? at : undefined;
    }
    return endedAt !== undefined && (endedAt >= startedAt || Date.now() - startedAt > STARTING_MS);
  };
}

export async function runWaiter(hostId: string, sent: unknown): Promise<void> {
  const waking = findHost(hostId)?.hooks?.waking;
  const input = fieldsIn(sent);
  const { sessionId: id } = senderOf(input);
  const hostPid = waking?.kind === 'waiter' ? waking.hostPid(input, process.env) : undefined;
  if (id === undefined || !hostPid || input.agent_id) return;
  const home = ledgerbarHome();
  // Windows cannot delete a worktree that a process is in.
  process.chdir(userHome(process.env));
  recordWaiter(home, id, process.pid);
  const hasEnded = followEnd(home, id);
  while (isRunning(hostPid) && waiterPid(home, id) === process.pid && !hasEnded()) {
    if (unlessFailed(() => claimWakeUp(home, id, Date.now()))) {
      writeFileSync(2, WAKE_TEXT);
      process.exitCode = WAKE_CODE;
      return;
    }
    await setTimeout(LOOK_EVERY_MS);
  }
}
