import { isPruningDue } from '../../review/store/pruning-due';
import { forgetPrompt } from '../sessions/prompt';
import { newTurn } from '../sessions/session';
import type { ActiveSession } from '../active-session';
import { type EventOf, PROCEED, type Verdict } from '../events';
import { WARN_AT_WRITES } from '../context/rules';
import { hasOpenMessages } from '../messages/store';

const SCANNED_FROM_CHARACTERS = 400;

// Most turns need none of these chores, so each loads its code only when it is due.

async function scan(active: ActiveSession, reply: string): Promise<void> {
  const { startScanIfEnabled } = await import('./scan');
  await startScanIfEnabled(active, reply);
}

async function logBusyTurn(active: ActiveSession): Promise<void> {
  const { logTurn } = await import('../accounting/turn-line');
  await logTurn(active);
}

async function retryMirror(active: ActiveSession): Promise<void> {
  const { mirrorTaskList } = await import('../accounting/task-list');
  await mirrorTaskList(active);
}

async function pruneReviews({ runtime }: ActiveSession): Promise<void> {
  const { pruneStores } = await import('../../review/store/prune');
  await pruneStores(runtime.home, runtime.now());
}

async function pendingWords(active: ActiveSession): Promise<string> {
  if (!hasOpenMessages(active.runtime.home)) return '';
  const { reasonToGoOn } = await import('../messages/deliver');
  return reasonToGoOn(active);
}

export async function endTurn(active: ActiveSession, event: EventOf<'turn-end'>): Promise<Verdict> {
  const { reply, isSubagent, takesNoReply } = event;
  if (isSubagent) return PROCEED;
  const { journal } = active;
  const { session } = journal;
  const text = takesNoReply ? '' : await pendingWords(active);
  if (text) {
    journal.set({ status: 'working', command: null });
    return { kind: 'keep-going', text };
  }
  const isBusy = session.turn.writes >= WARN_AT_WRITES;
  const chores: Promise<void>[] = [];
  if (reply.length >= SCANNED_FROM_CHARACTERS && !session.turn.hasParked) chores.push(scan(active, reply));
  if (isBusy) chores.push(logBusyTurn(active));
  if (!session.isMirrored) chores.push(retryMirror(active));
  if (isPruningDue(active.runtime.home, active.runtime.now())) chores.push(pruneReviews(active));
  await Promise.allSettled(chores);
  // A host can stop twice in one turn, and what has been logged must not count again.
  const { number, hasParked } = session.turn;
  journal.set({
    status: 'idle',
    command: null,
    ...(isBusy && { turn: { ...newTurn(number), hasParked } }),
  });
  return PROCEED;
}

export function endSession({ journal, runtime }: ActiveSession): Verdict {
  forgetPrompt(runtime.home, journal.session.id);
  journal.set({ status: 'ended' });
  return PROCEED;
}
