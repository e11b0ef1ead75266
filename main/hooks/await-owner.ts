// Keeps a permission hook open beside the terminal's own dialog, so that the owner can answer from the panel too.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '../agents/active-session';
import { isLive } from '../agents/sessions/all';
import { Journal, sessionFile } from '../agents/sessions/journal';
import { type Answer, isAppRunning, readAnswer, removeAnswer } from '../agents/waiting/answers';
import { LONGEST_DIALOG_MS } from '../agents/waiting/wait';
import { signatureOf } from '../fs/signature';
import { reportOn } from '../hosts/true-state';

const LOOK_EVERY_MS = 250;
/** A host that has opened no dialog by now is waiting for this hook first, and must not be held up. */
const DIALOG_OPENS_MS = 1500;
const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

/** `settled` is an answer in the terminal. After `left`, the request may still be open there. */
type Outcome = Answer | 'settled' | 'left';

async function watchRequest({ home, now }: Runtime, id: string, request: string, stop: AbortSignal): Promise<Outcome> {
  const startedAt = now();
  let signature: string | undefined;
  let session = new Journal(home, id, now).session;
  let hasSeenDialog = false;
  for (;;) {
    const current = signatureOf(sessionFile(home, id, 'jsonl'));
    if (current !== signature) session = new Journal(home, id, now).session;
    signature = current;
    const dialog = session.waits.find((wait) => wait.id === request)?.dialog;
    if (!dialog || !isLive(session, now())) return 'left';

    const report = reportOn(session);
    // The host ends a hook both on a refusal and on a time-out. Its report, where there is one, tells them apart.
    if (stop.aborted) return report ? 'left' : 'settled';
    if (report?.status === 'waiting') {
      hasSeenDialog = true;
    } else if (report && dialog.subagent) {
      // The dialog of a subagent in the background opens only once this hook has left.
      return 'left';
    } else if (report && hasSeenDialog) {
      return 'settled';
    } else if (report && now() - startedAt > DIALOG_OPENS_MS) {
      return 'left';
    }

    const answer = readAnswer(home, id, request);
    if (answer) return answer;
    if (!isAppRunning(home) || now() - startedAt > LONGEST_DIALOG_MS) return 'left';
    await sleep(LOOK_EVERY_MS, undefined, { signal: stop }).catch(() => undefined);
  }
}

/** Resolves to the owner's answer to this request, or to nothing once the panel can no longer give one. */
export async function awaitOwner(runtime: Runtime, id: string, request: string): Promise<Answer | undefined> {
  const { home, now } = runtime;
  if (!isAppRunning(home)) return undefined;
  const stopping = new AbortController();
  for (const signal of SIGNALS) process.once(signal, () => stopping.abort());
  const journal = new Journal(home, id, now);
  journal.record({ kind: 'wait-hook', id: request, pid: process.pid });
  journal.save();

  const outcome = await watchRequest(runtime, id, request, stopping.signal);
  if (outcome === 'left') journal.record({ kind: 'wait-hook', id: request, pid: undefined });
  else journal.record({ kind: 'waits-over', ids: [request] });
  journal.save();
  removeAnswer(home, id, request);
  return outcome === 'allow' || outcome === 'deny' ? outcome : undefined;
}
