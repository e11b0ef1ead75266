import { joinedLedgerIn } from '../../ledger/joined';
import { unlessFailed } from '../../text/refusal';
import { type TrackedTask, trackedTasks } from '../import/tracked';

/** The tasks, open or closed, by the ref that they track. A ledger that cannot be read is reported elsewhere. */
export function trackingIn(root: string): Map<string, TrackedTask[]> {
  const tracking = unlessFailed(() => {
    const ledger = joinedLedgerIn(root);
    return ledger && trackedTasks(ledger);
  });
  return tracking ?? new Map<string, TrackedTask[]>();
}
