import type { Session } from '../sessions/session';

/** What a host says of a session now, and since when that has held. */
export interface HostReport {
  status: 'working' | 'idle' | 'waiting';
  since: number;
}

/** Some hosts send no event for Esc or for an answer in the terminal. Their own report counts where it is newer. */
export function withReport(session: Session, report: HostReport | undefined): Session {
  if (!report || report.status === 'waiting' || session.status === 'ended') return session;
  const waits = session.waits.filter(({ dialog, since }) => !dialog || since > report.since);
  const hasStopped = report.status === 'idle' && report.since >= session.workingSince;
  return { ...session, waits, status: hasStopped ? 'idle' : session.status };
}
