// A session's file has one event to a line. It calls a log cursor `mark`, and only this module knows that.
import type { SessionEvent } from './session';

type Fields = Record<string, unknown>;

function renameKey(fields: Fields, from: string, to: string): Fields {
  if (!(from in fields)) return fields;
  const { [from]: value, ...rest } = fields;
  return { ...rest, [to]: value };
}

/** The values of an `add` event are left alone: their keys are slugs, and a task may be called `mark`. */
function renameCursors(event: Fields, from: string, to: string): Fields {
  if (event.kind !== 'set') return renameKey(event, from, to);
  return { ...event, values: renameKey(event.values as Fields, from, to) };
}

export const eventToLine = (event: SessionEvent): string =>
  `${JSON.stringify(renameCursors(event, 'logCursor', 'mark'))}\n`;

export function eventFromLine(line: string): SessionEvent {
  const event = renameCursors(JSON.parse(line) as Fields, 'mark', 'logCursor');
  const values = event.kind === 'set' ? (event.values as Fields) : {};
  // 0.1.0 stored a permission prompt as a status, with nothing of what it asked.
  if (values.status === 'waiting') values.status = 'working';
  return event as SessionEvent;
}
