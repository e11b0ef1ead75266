// Follows what a session waits for. It sees every event, so it must cost nothing while the session waits for nothing.
import { fingerprint } from '../../fs/digest';
import { isRunning } from '../../fs/lock-owner';
import { unlessFailed } from '../../text/refusal';
import { oneLine, shorten } from '../../text/text';
import type { ActiveSession } from '../active-session';
import { type AgentEvent, type CallIdentity, type EventOf, PROCEED, type ToolCall, type Verdict } from '../events';
import { bounded, type Wait } from './wait';

const LAST_WORDS_CHARACTERS = 300;
/** The dialogs for calls made side by side open together. A later one means that the earlier were answered. */
const SIDE_BY_SIDE_MS = 2000;
const HANDING_COMMAND = /\bledgerbar\b.*\s(?:submit|ask|status\s.*\b(?:review|blocked))\b/;

const callKey = ({ tool, subject }: CallIdentity) => tool && fingerprint(`${tool} ${subject}`);

function beginWait({ journal, runtime }: ActiveSession, wait: Omit<Wait, 'id' | 'since'>): Wait {
  const kept = bounded({ ...wait, id: crypto.randomUUID(), since: runtime.now() });
  journal.record({ kind: 'wait', wait: kept });
  return kept;
}

function endWaits({ journal }: ActiveSession, isOver: (wait: Wait) => boolean): void {
  const ids = journal.session.waits.filter(isOver).map(({ id }) => id);
  if (ids.length > 0) journal.record({ kind: 'waits-over', ids });
}

/** A session that was open before its host was connected, or whose start was missed, must still be seen to wait. */
function ensureListed({ host, journal, runtime }: ActiveSession): void {
  const { id, status } = journal.session;
  if (journal.session.host && status !== 'ended') return;
  journal.set({ id, host: host.id, cwd: runtime.cwd, pid: runtime.hostPid, status: 'working' });
}

export function openDialog(active: ActiveSession, { dialog, identity }: EventOf<'permission-request'>): Verdict {
  if (!isAttended(active)) return PROCEED;
  ensureListed(active);
  const { subagent } = identity;
  const earlier = active.runtime.now() - SIDE_BY_SIDE_MS;
  const call = callKey(identity);
  endWaits(active, (wait) => wait.dialog?.subagent === subagent && (wait.since < earlier || wait.dialog.call === call));
  const { id, reason, text, isCut } = beginWait(active, { ...dialog, dialog: { call, subagent } });
  // The panel answers only what it can show whole.
  return reason === 'permission' && text && !isCut ? { kind: 'ask-owner', request: id } : PROCEED;
}

/** The task now waits in the Inbox itself, so the turn's closing words would only repeat it. */
function handsOver(call: ToolCall): boolean {
  if (call.kind === 'shell') return HANDING_COMMAND.test(call.command);
  if (call.kind !== 'our-tool') return false;
  const { status } = call.input;
  return call.name === 'todo_submit' || call.name === 'todo_ask' || status === 'review' || status === 'blocked';
}

function followCall(active: ActiveSession, { call, identity, hasFailed, isSubagent }: EventOf<'after-tool'>): void {
  const { journal } = active;
  if (!hasFailed && handsOver(call)) journal.set({ hasHandedOver: true });
  endWaits(active, ({ dialog }) => {
    if (!dialog || !identity) return !isSubagent;
    if (dialog.subagent !== identity.subagent) return false;
    // Reads and searches can end while a dialog is open, but an agent edits only once it has been answered.
    return dialog.call === '' || dialog.call === callKey(identity) || call.kind === 'file-edits';
  });
}

/** A subagent in the background can outlast the turn, and its dialog with it. */
const isMainAgents = ({ dialog }: Wait) => !dialog?.subagent;

async function followTurnEnd(active: ActiveSession, reply: string): Promise<void> {
  const { journal } = active;
  endWaits(active, isMainAgents);
  if (reply) journal.set({ lastWords: shorten(oneLine(reply), LAST_WORDS_CHARACTERS) });
  // The turn goes on if it was stopped from ending.
  if (journal.session.status !== 'idle' || journal.session.hasHandedOver || !isAttended(active)) return;
  const { closingQuestion } = await import('./question');
  const text = closingQuestion(reply);
  if (text) beginWait(active, { reason: 'question', text });
}

const isAttended = ({ host, runtime }: ActiveSession): boolean => !host.isHeadless?.(runtime.env);

function noteStatusFile({ host, journal, runtime }: ActiveSession, transcript?: string): void {
  const statusFile = host.statusFile?.({ env: runtime.env, pid: runtime.hostPid, transcript });
  if (statusFile && statusFile !== journal.session.statusFile) journal.set({ statusFile });
}

/** Resuming a session that is open runs a second copy under the same id, whose end is not the session's. */
function noteFirstCopy({ journal, runtime }: ActiveSession): void {
  const { pid, status, statusFile, waits, firstCopy } = journal.session;
  if (status === 'ended' || pid === runtime.hostPid || !isRunning(pid) || isRunning(firstCopy?.pid)) return;
  journal.set({ firstCopy: { pid, statusFile, status, waits } });
}

function followSessionEnd(active: ActiveSession): void {
  const { journal, runtime } = active;
  const { firstCopy, pid } = journal.session;
  const survivor = [{ pid, status: 'idle' as const }, firstCopy].find(
    (copy) => copy?.pid !== runtime.hostPid && isRunning(copy?.pid),
  );
  endWaits(active, () => true);
  if (firstCopy) journal.set({ firstCopy: null, ...survivor });
  if (journal.session.status !== 'ended') return;
  // Only the sum is kept, and with it none of the commands that were asked about.
  journal.set({ lastWords: undefined });
  unlessFailed(() => journal.compact());
}

/** What must be recorded before the event is answered. */
export function trackBefore(active: ActiveSession, event: AgentEvent): void {
  if (event.kind === 'session-start' && !event.isAfterCompaction) {
    noteFirstCopy(active);
    noteStatusFile(active, event.transcript);
    endWaits(active, () => true);
  } else if (event.kind === 'prompt') {
    noteStatusFile(active);
    endWaits(active, isMainAgents);
    if (active.journal.session.hasHandedOver) active.journal.set({ hasHandedOver: false });
  }
}

/** What follows from the event, once it has been answered. */
export async function trackAfter(active: ActiveSession, event: AgentEvent): Promise<void> {
  switch (event.kind) {
    case 'after-tool':
      return followCall(active, event);
    case 'turn-end':
      return event.isSubagent ? undefined : followTurnEnd(active, event.reply);
    case 'turn-cut-short':
      ensureListed(active);
      endWaits(active, (wait) => event.error === undefined || isMainAgents(wait));
      active.journal.set({ status: 'idle', command: null });
      if (event.error !== undefined && isAttended(active)) beginWait(active, { reason: 'error', text: event.error });
      return;
    case 'session-end':
      return followSessionEnd(active);
    default:
      return;
  }
}
