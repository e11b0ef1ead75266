// A host can run a hook by calling a tool of our MCP server, filling in the event's fields where we name them.
import type { Fields } from './fields';

/** It is not in the list of tools, and hosts let a model call only those that are. */
export const HOOK_TOOL = 'hook';

/** The fields that hold something other than text. A host may send them as JSON text. */
const STRUCTURED_FIELDS = ['tool_input', 'tool_response', 'stop_hook_active', 'is_interrupt'];

export function hookToolInput(hostId: string, event: string, fields: string[]): Fields {
  const placeholders = fields.map((field) => [field, `\${${field}}`] as const);
  return { host: hostId, hook_event_name: event, ...Object.fromEntries(placeholders) };
}

function parsedIfStructured(text: string): unknown {
  // A tool's response may be plain text.
  if (!/^([[{]|true$|false$)/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The event, from a host that fills in every field as text, and one that the event lacks as an empty text. */
export function eventFromTexts(input: Fields): Fields {
  const given = Object.entries(input).filter(([, value]) => value !== '');
  return Object.fromEntries(
    given.map(([field, value]) => {
      const isJson = typeof value === 'string' && STRUCTURED_FIELDS.includes(field);
      return [field, isJson ? parsedIfStructured(value) : value];
    }),
  );
}
