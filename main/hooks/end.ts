import { keepPrompt, latestPrompt } from '../agents/sessions/prompt';
import { newTurn } from '../agents/sessions/session';
import type { Hook, Verdict } from './hook';
import { WARN_AT_WRITES } from './rules';

const SCANNED_FROM_CHARACTERS = 400;

async function scanIfWanted({ input, journal: { session }, context }: Hook): Promise<void> {
  const reply = input.last_assistant_message ?? '';
  if (reply.length < SCANNED_FROM_CHARACTERS || session.turn.hasParked) return;
  if (!(await import('../settings/settings')).readSettings(context.home).scanEnabled) return;
  const prompt = latestPrompt(context.home, session.id).slice(-2000);
  await (
    await import('./scan-worker')
  ).startScan({ project: context.cwd, sessionId: session.id, prompt, reply: reply.slice(-6000) });
}

export async function endTurn(hook: Hook): Promise<Verdict> {
  const { journal } = hook;
  const { session } = journal;
  if (hook.input.agent_id) return undefined;
  const isBusy = session.turn.writes >= WARN_AT_WRITES;
  const chores = [scanIfWanted(hook)];
  if (isBusy) chores.push(import('./turn-line').then(({ logTurn }) => logTurn(hook)));
  if (!session.isMirrored) chores.push(import('./host-list').then(({ mirrorHostList }) => mirrorHostList(hook)));
  await Promise.allSettled(chores);
  // A host can stop twice in one turn, and what has been logged must not count again.
  const { number, hasParked } = session.turn;
  journal.set({
    status: 'idle',
    command: null,
    ...(isBusy && { turn: { ...newTurn(number, session.mark), hasParked } }),
  });
  return undefined;
}

export function endSession({ journal, context }: Hook): Verdict {
  keepPrompt(context.home, journal.session.id, undefined);
  journal.set({ status: 'ended' });
  return undefined;
}
