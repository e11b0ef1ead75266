import { dirname } from 'node:path';
import { isInside, realPath } from '../fs/paths';
import type { LogEntry } from '../ledger/format/log';
import { parseEvent } from '../ledger/format/log-event';
import type { Hook, Verdict } from './hook';
import { mayRead, writesSince } from './log-tail';
import { behindWarning, WARN_AT_WRITES } from './rules';
import { fileEdits, ourTool, shellCommand } from './tool-call';

const HOST_LIST_TOOLS = /^(TodoWrite|TaskCreate|TaskUpdate|update_plan|todo_write)$/;
const FEEDBACK_BYTES = 6000;

function slugTakenUp({ text }: LogEntry): string | undefined {
  const event = parseEvent(text);
  if (event.kind === 'moved' && event.state !== 'todo') return event.slug;
  const isAddedUnderWay = event.kind === 'added' && (event.state === 'doing' || event.state === 'review');
  return isAddedUnderWay ? event.slug : undefined;
}

function noteTakenUp({ input, journal, context }: Hook, entries: LogEntry[]): void {
  const words = new Set(
    Object.values(input.tool_input ?? {})
      .join(' ')
      .split(/[^\p{L}\p{N}_.-]+/u),
  );
  const slugs = entries.flatMap((entry) => slugTakenUp(entry) ?? []).filter((slug) => words.has(slug));
  if (slugs.length > 0)
    journal.record({
      kind: 'add',
      to: 'started',
      values: Object.fromEntries(slugs.map((slug) => [slug, context.now()])),
    });
}

/** The owner's words reach an agent that is still working, without waiting for its next turn. */
async function newFeedback(hook: Hook, entries: LogEntry[]): Promise<string> {
  const events = entries.map(({ text }) => parseEvent(text));
  const slugs = events.flatMap((event) => (event.kind === 'feedback' ? event.slug : []));
  if (slugs.length === 0) return '';
  const [{ ledgerIn }, { deliver, feedbackFor }] = await Promise.all([
    import('../ledger/locate'),
    import('./feedback'),
  ]);
  const ledger = ledgerIn(hook.journal.session.root ?? '');
  const tasks = feedbackFor(
    hook,
    [...new Set(slugs)].flatMap((slug) => ledger?.task(slug) ?? []).filter((task) => task.feedback),
  );
  return tasks.length > 0 ? deliver(hook, tasks, FEEDBACK_BYTES) : '';
}

export async function afterTool(hook: Hook): Promise<Verdict> {
  const { host, input, journal } = hook;
  const { session } = journal;
  const { root, folder } = session;
  const hasFailed =
    input.hook_event_name === 'PostToolUseFailure' ||
    (typeof input.tool_response === 'string' && input.tool_response.startsWith('Error:'));
  const { mark, entries } =
    folder && (await mayRead(folder)) ? writesSince(folder, session.mark) : { mark: '', entries: [] };
  const [tool, command, edits] = [ourTool(hook), shellCommand(hook), hasFailed ? [] : fileEdits(hook)];
  const isLedgerWrite = mark !== session.mark && (tool !== undefined || /\bledgerbar\b/.test(command ?? ''));
  const isInWork = (path: string) => root !== undefined && isInside(root, path) && !isInside(folder ?? '', path);

  journal.record({
    kind: 'tool',
    mark,
    isLedgerWrite,
    isWrite: command !== undefined || edits.length > 0,
    isEdit: edits.some(({ path }) => isInWork(realPath(dirname(path)))),
    hasParked: tool === 'park_item' && !hasFailed,
  });
  if (isLedgerWrite) noteTakenUp(hook, entries);
  if (input.agent_id) return undefined;
  if (HOST_LIST_TOOLS.test(input.tool_name ?? '') && !hasFailed)
    await (await import('./host-list')).followHostList(hook);
  // DSH's resident section says both.
  if (host === 'dsh' || !folder) return undefined;

  const { writes } = session.sinceWrite;
  const isWarningDue = writes >= WARN_AT_WRITES && session.given.warning !== mark;
  if (isWarningDue) journal.record({ kind: 'add', to: 'given', values: { warning: mark } });
  const text = [await newFeedback(hook, entries), isWarningDue && behindWarning(writes)].filter(Boolean).join('\n\n');
  return text ? { add: text } : undefined;
}
