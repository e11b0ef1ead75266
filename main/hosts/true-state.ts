import type { Session } from '../agents/sessions/session';
import { type HostReport, withReport } from '../agents/waiting/true-state';
import { unlessFailed } from '../text/refusal';
import { findHost } from './list';

/** Whether the session may have moved on with no event to say so. */
export const isDoubtful = ({ status, waits }: Session): boolean =>
  status === 'working' || waits.some(({ dialog }) => dialog);

/** The hosts do not publish these formats, so anything unexpected is no report. */
export const reportOn = (session: Session): HostReport | undefined =>
  unlessFailed(() => findHost(session.host)?.hooks?.reportOn?.(session));

/** The session as its journal has it, corrected by what its host reports. */
export const trueState = (session: Session): Session =>
  isDoubtful(session) ? withReport(session, reportOn(session)) : session;
