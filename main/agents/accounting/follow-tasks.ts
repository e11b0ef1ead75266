// Follows a session's tasks in the log, so that a tool call reads a task's file only after that task has moved.
import type { LogEvent } from '../../ledger/format/log-event';
import { unlessFailed } from '../../text/refusal';
import type { ActiveSession } from '../active-session';
import { noteTaskOfChecks } from './checks';
import { type LedgerCall, slugOf } from './ledger-calls';
import { recordTakingUp } from './recording';

/** These leave a task in its state and with its holder. */
const REMARKS = ['note', 'edited', 'described'];

function takesUp(event: LogEvent): boolean {
  if (event.kind === 'moved') return event.state !== 'todo';
  return event.kind === 'added' && (event.state === 'doing' || event.state === 'review');
}

function noteTakenUp(active: ActiveSession, { events }: LedgerCall): void {
  const slugs = events.filter(takesUp).map(({ slug }) => slug);
  if (slugs.length === 0) return;
  const values = Object.fromEntries(slugs.map((slug) => [slug, active.runtime.now()]));
  active.journal.record({ kind: 'add', to: 'started', values });
  for (const { slug, kind } of events.filter(takesUp)) {
    noteTaskOfChecks(active, slug, kind === 'added');
    recordTakingUp(active, slug);
  }
}

async function ownDoingAmong(active: ActiveSession, slugs: string[]): Promise<string[]> {
  const [{ joinedLedgerIn }, { ownTasks }] = await Promise.all([
    import('../../ledger/joined'),
    import('../context/own-tasks'),
  ]);
  const own = unlessFailed(() => {
    const ledger = joinedLedgerIn(active.journal.session.root ?? '');
    const heads = slugs.flatMap((slug) => ledger?.head(slug) ?? []);
    return ownTasks(active, heads);
  });
  return (own ?? []).filter(({ state }) => state === 'doing').map(({ slug }) => slug);
}

/** `events` are those logged since the session's last call. */
export async function followTasks(active: ActiveSession, events: LogEvent[], call: LedgerCall | undefined) {
  if (call) noteTakenUp(active, call);
  const moves = events.filter(({ kind }) => !REMARKS.includes(kind));
  const moved = [...new Set(moves.flatMap((event) => slugOf(event) ?? []))];
  if (moved.length === 0) return;
  const { journal } = active;
  const unmoved = journal.session.doing.filter((slug) => !moved.includes(slug));
  const doing = [...unmoved, ...(await ownDoingAmong(active, moved))];
  if (doing.join() !== journal.session.doing.join()) journal.set({ doing });
}
