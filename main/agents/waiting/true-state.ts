import type { Session } from '../sessions/session';
import { bounded } from './wait';

/** What a host's own files or processes show of a session now. */
export interface HostReport {
  /** `waiting` says that a dialog is open. */
  status: 'working' | 'idle' | 'waiting';
  /** Why its last turn failed. */
  failure?: { text: string; since: number };
}

/** A host sends no event for some things, such as Esc or an answer in the terminal, so its report outranks the journal. */
export function withReport(session: Session, report: HostReport | undefined): Session {
  if (!report || report.status === 'waiting' || session.status === 'ended') return session;
  const waits = session.waits.filter(({ dialog }) => !dialog);
  if (report.failure) waits.push(bounded({ id: 'failure', reason: 'error', ...report.failure }));
  return { ...session, waits, status: report.status === 'idle' ? 'idle' : session.status };
}
