// A message about a task is staged before the ledger is written and made pending after. If its sender dies in between,
// the ledger says whether it was sent.
import { stampOf } from '../../ledger/format/dates';
import { formatEvent, type LogEvent } from '../../ledger/format/log-event';
import { taskPath } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import { hasOwnIntent } from '../../ledger/unfinished';
import { unlessFailed } from '../../text/refusal';
import type { OwnerMessage } from './message';
import { isHeld, removeMessage, type Stored } from './store';

const COMPARED_CHARACTERS = 200;

/** Only letters and digits, since the log escapes and wraps its entries. */
const comparable = (entry: string) => entry.replace(/[^\p{L}\p{N}]+/gu, '').slice(0, COMPARED_CHARACTERS);

export const loggedAs = (event: LogEvent): string => comparable(formatEvent(event));

/** Whether the ledger took the change that a staged message belongs to. */
export function isRecorded({ task, at, logged }: OwnerMessage): boolean {
  if (!task) return false;
  const isFound = unlessFailed(() => {
    const ledger = ledgerIn(task.root);
    if (!ledger) return false;
    // The task's file has the change's exact time until its next change. The log has it for good, but is written last.
    const file = ledger.text(taskPath(task.slug)) ?? ledger.text(taskPath(task.slug, 'archived'));
    if (file?.includes(new Date(at).toISOString())) return true;
    const entries = ledger.log().slice();
    const stamp = stampOf(at);
    return entries.some(({ time, text }) => time === stamp && comparable(text) === logged);
  });
  return isFound ?? false;
}

/** The next writer may yet finish a change that was begun, so only a ledger with none shows that it was never made. */
export function wasNeverMade(message: OwnerMessage): boolean {
  const isSettled = unlessFailed(() => {
    const ledger = message.task && ledgerIn(message.task.root);
    return ledger && !hasOwnIntent(ledger);
  });
  return isSettled === true && !isRecorded(message);
}

/** Removes the messages whose senders died before they changed the ledger, and returns the others. */
export function discardUnsent(open: Stored[], home: string, now: number): Stored[] {
  const unsent = open.filter(
    ({ marker, message }) => marker.phase === 'staged' && !isHeld(marker, now) && wasNeverMade(message),
  );
  for (const { marker } of unsent) unlessFailed(() => removeMessage(home, marker));
  return open.filter((stored) => !unsent.includes(stored));
}
