import { unlessFailed } from '../../text/refusal';
import type { ActiveSession } from '../active-session';
import { behindWarning, isBehind } from '../context/rules';

/** The session's own record of its tasks in `doing` may be out of date, and the task files have the last word. */
async function recheckDoing(active: ActiveSession): Promise<void> {
  const [{ joinedLedgerIn }, { noteDoing, ownTasks }] = await Promise.all([
    import('../../ledger/joined'),
    import('../context/own-tasks'),
  ]);
  const heads = unlessFailed(() => joinedLedgerIn(active.journal.session.root ?? '')?.heads());
  noteDoing(active, ownTasks(active, [...(heads?.values() ?? [])]));
}

/** Warns once for each stretch of work that has no task and that the session has not recorded. */
export async function newWarning(active: ActiveSession): Promise<string> {
  const { journal } = active;
  if (journal.session.isWarned || !isBehind(journal.session)) return '';
  await recheckDoing(active);
  if (!isBehind(journal.session)) return '';
  journal.set({ isWarned: true });
  return behindWarning(journal.session.sinceWrite.writes);
}
