// Every agent in a repository writes to the same log, so what a session wrote is told from its own calls.
import type { LogEvent } from '../../ledger/format/log-event';
import type { ToolCall } from '../events';

const WRITES = 'init|add|edit|describe|status|note|checkpoint|complete|archive|remove|start|claim|ask|submit';
const WRITING_TOOL = new RegExp(`^todo_(${WRITES})$`);
const WRITING_COMMAND = new RegExp(String.raw`\bledgerbar\b[^\s]*\s+(--\S+\s+(\S+\s+)?)*(${WRITES})\b`);
const ADVANCES = ['added', 'moved', 'completed', 'dropped'];

export interface LedgerCall {
  /** The entries that it made about tasks. */
  events: (LogEvent & { slug: string })[];
  /** How many of them changed a task's state. */
  advances: number;
}

/**
 * Undefined for a call that wrote to no ledger. `events` are those logged since the session's last call. A command may
 * only mention `ledgerbar`, or fail after running it, so it counts when the log has grown.
 */
export function ledgerCallOf(call: ToolCall, hasFailed: boolean, events: LogEvent[]): LedgerCall | undefined {
  let text: string;
  if (call.kind === 'our-tool' && WRITING_TOOL.test(call.name) && !hasFailed) {
    text = String(call.input.slug);
  } else if (call.kind === 'shell' && events.length > 0 && WRITING_COMMAND.test(call.command)) {
    text = `${call.command} ${call.description}`;
  } else {
    return undefined;
  }
  const words = new Set(text.split(/[^\p{L}\p{N}_.-]+/u));
  const named = events.filter((event): event is LedgerCall['events'][number] => words.has(slugOf(event) ?? ' '));
  return { events: named, advances: named.filter(({ kind }) => ADVANCES.includes(kind)).length };
}

export const slugOf = (event: LogEvent): string | undefined => ('slug' in event ? event.slug : undefined);
