import { dirname, resolve } from 'node:path';
import { isInside, realPath } from '../../fs/paths';
import type { LogEntry } from '../../ledger/format/log';
import { parseEvent } from '../../ledger/format/log-event';
import type { ActiveSession } from '../active-session';
import { type EventOf, inform, PROCEED, type ToolCall, type Verdict } from '../events';
import type { Session } from '../sessions/session';
import { mayRead, writesSince } from './log-tail';
import { behindWarning, WARN_AT_WRITES } from '../context/rules';

const FEEDBACK_BYTES = 6000;

function slugTakenUp({ text }: LogEntry): string | undefined {
  const event = parseEvent(text);
  if (event.kind === 'moved' && event.state !== 'todo') return event.slug;
  const isAddedUnderWay = event.kind === 'added' && (event.state === 'doing' || event.state === 'review');
  return isAddedUnderWay ? event.slug : undefined;
}

/** The words of a call that can write to a ledger. Undefined for any other call. */
function ledgerCallText(call: ToolCall): string | undefined {
  if (call.kind === 'our-tool') return Object.values(call.input).join(' ');
  if (call.kind === 'shell' && /\bledgerbar\b/.test(call.command)) return `${call.command} ${call.description}`;
  return undefined;
}

/** Other sessions write to the same log, so a task counts as taken up by this one only if its call names it. */
function noteTakenUp({ journal, runtime }: ActiveSession, callText: string, entries: LogEntry[]): void {
  const words = new Set(callText.split(/[^\p{L}\p{N}_.-]+/u));
  const slugs = entries.flatMap((entry) => slugTakenUp(entry) ?? []).filter((slug) => words.has(slug));
  if (slugs.length === 0) return;
  const values = Object.fromEntries(slugs.map((slug) => [slug, runtime.now()]));
  journal.record({ kind: 'add', to: 'started', values });
}

/** The owner's words reach an agent that is still working, without waiting for its next turn. */
async function newFeedback(active: ActiveSession, entries: LogEntry[]): Promise<string> {
  const events = entries.map(({ text }) => parseEvent(text));
  const slugs = events.flatMap((event) => (event.kind === 'feedback' ? event.slug : []));
  if (slugs.length === 0) return '';
  const [{ ledgerIn }, { deliver, feedbackFor }] = await Promise.all([
    import('../../ledger/locate'),
    import('../context/feedback'),
  ]);
  const ledger = ledgerIn(active.journal.session.root ?? '');
  const tasks = feedbackFor(
    active,
    [...new Set(slugs)].flatMap((slug) => ledger?.task(slug) ?? []).filter((task) => task.feedback),
  );
  return tasks.length > 0 ? deliver(active, tasks, FEEDBACK_BYTES) : '';
}

/** Warns once for each stretch of work that no ledger write has followed. */
function newWarning({ journal }: ActiveSession): string {
  const { sinceWrite, given, logCursor } = journal.session;
  if (sinceWrite.writes < WARN_AT_WRITES || given.warning === logCursor) return '';
  journal.record({ kind: 'add', to: 'given', values: { warning: logCursor } });
  return behindWarning(sinceWrite.writes);
}

/** Whether a file is in the session's checkout, and outside its ledger. */
function isWorkFile({ root, folder = '' }: Session, file: string): boolean {
  const parent = realPath(dirname(file));
  return root !== undefined && isInside(root, parent) && !isInside(folder, parent);
}

export async function afterTool(active: ActiveSession, event: EventOf<'after-tool'>): Promise<Verdict> {
  const { host, journal, runtime } = active;
  const { call, hasFailed, isSubagent } = event;
  const { session } = journal;
  const { folder } = session;
  const { logCursor, entries } =
    folder && (await mayRead(folder)) ? writesSince(folder, session.logCursor) : { logCursor: '', entries: [] };
  const edits = call.kind === 'file-edits' && !hasFailed ? call.edits : [];
  const callText = ledgerCallText(call);
  const isLedgerWrite = logCursor !== session.logCursor && callText !== undefined;

  journal.record({
    kind: 'tool',
    logCursor,
    isLedgerWrite,
    isWrite: call.kind === 'shell' || edits.length > 0,
    isEdit: edits.some(({ path }) => isWorkFile(session, resolve(runtime.cwd, path))),
    hasParked: call.kind === 'our-tool' && call.name === 'park_item' && !hasFailed,
  });
  if (isLedgerWrite) noteTakenUp(active, callText, entries);
  if (isSubagent) return PROCEED;
  if (!hasFailed && (call.kind === 'task-list' || call.kind === 'task-list-entry')) {
    const { followTaskList } = await import('./task-list');
    await followTaskList(active, call);
  }
  // A resident section shows the feedback and the warning, so adding them here would repeat them.
  if (host.hasResidentSection || !folder) return PROCEED;

  const texts = [await newFeedback(active, entries), newWarning(active)];
  return inform(texts.filter(Boolean).join('\n\n'));
}
