import type { Session } from '../agents/sessions/session';
import { withReport } from '../agents/waiting/true-state';
import { unlessFailed } from '../text/refusal';
import { findHost } from './list';

/** Whether the session may have moved on with no event to say so. */
export const isDoubtful = ({ status, waits }: Session): boolean =>
  status === 'working' || waits.some(({ dialog }) => dialog);

/** The session as its journal has it, corrected by what its host reports. */
export function trueState(session: Session): Session {
  const { statusFile, host, id } = session;
  if (!statusFile || !isDoubtful(session)) return session;
  const report = unlessFailed(() => findHost(host)?.hooks?.readStatus?.(statusFile, id));
  return withReport(session, report);
}
