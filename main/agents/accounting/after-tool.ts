import { parseEvent } from '../../ledger/format/log-event';
import type { ActiveSession } from '../active-session';
import { type EventOf, inform, PROCEED, type Verdict } from '../events';
import { hasOpenMessages } from '../messages/store';
import { changesBy } from './changed-files';
import { followChecks } from './checks';
import { followTasks } from './follow-tasks';
import { ledgerCallOf } from './ledger-calls';
import { mayRead, writesSince } from './log-tail';
import { recordCallEnd } from './recording';
import { newWarning } from './warning';

const WARNING_BYTES = 300;
const NO_CHANGES = { isWrite: false, edited: [] };

/** The owner's words reach an agent that is still working, without waiting for its next turn. */
async function newMessages(active: ActiveSession): Promise<string> {
  if (!hasOpenMessages(active.runtime.home)) return '';
  const { deliver } = await import('../messages/deliver');
  return deliver(active, active.host.contextBytes - WARNING_BYTES).text;
}

export async function afterTool(active: ActiveSession, event: EventOf<'after-tool'>): Promise<Verdict> {
  const { host, journal } = active;
  const { call, hasFailed, isSubagent } = event;
  const { session } = journal;
  const { folder } = session;
  const { logCursor, entries } =
    folder && (await mayRead(folder)) ? writesSince(folder, session.logCursor) : { logCursor: '', entries: [] };
  const events = entries.map(({ text }) => parseEvent(text));
  const ledgerCall = ledgerCallOf(call, hasFailed, events);
  const changes = hasFailed ? NO_CHANGES : await changesBy(active, call);
  const isEdit = changes.edited.length > 0;

  journal.record({
    kind: 'tool',
    logCursor,
    isLedgerWrite: ledgerCall !== undefined,
    advances: ledgerCall?.advances,
    isWrite: changes.isWrite,
    hasParked: call.kind === 'our-tool' && call.name === 'park_item' && !hasFailed,
  });
  await followChecks(active, event, call.kind === 'shell' ? changes.isWrite : isEdit);
  await followTasks(active, events, ledgerCall);
  if (isEdit && session.doing.length === 0) journal.record({ kind: 'loose-edit', files: changes.edited });
  await recordCallEnd(active, call, hasFailed);
  if (isSubagent) return PROCEED;
  if (!hasFailed && (call.kind === 'task-list' || call.kind === 'task-list-entry')) {
    const { followTaskList } = await import('./task-list');
    await followTaskList(active, call);
  }
  // A resident section shows the messages and the warning, so adding them here would repeat them.
  if (host.hasResidentSection || event.takesNoReply) return PROCEED;

  const warning = folder && changes.isWrite ? await newWarning(active) : '';
  const texts = [await newMessages(active), warning];
  return inform(texts.filter(Boolean).join('\n\n'));
}
