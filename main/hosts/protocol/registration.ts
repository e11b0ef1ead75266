// How a host that speaks the shared protocol is told to run our hooks.
import { HOOK_TOOL, hookToolInput } from './hook-tool';

/** One hook of ours. An event may have several. */
export interface Hook {
  event: string;
  /**
   * The fields of the event that we read, besides those that all events have. With them, the running MCP server answers
   * the hook, and gets no other field. Without them, a command does, and gets the whole event. A field that is not
   * text is also named in `hook-tool.ts`.
   */
  fields?: string[];
  /** Limits it to the tools or notifications with these names. */
  matcher?: string;
  /** In seconds. */
  timeout?: number;
  /** The launcher's arguments, for a command other than `hook <host>`. */
  args?: string[];
  /** Further settings of the handler, in the host's own words. */
  settings?: Record<string, unknown>;
}

const GUARDED_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|apply_patch|mcp__.*ledgerbar.*';

export const CALL_FIELDS = ['tool_name', 'tool_use_id', 'tool_input'];

/**
 * The hooks that every such host has. Each adds its own in its `setup.ts`. The server may not be up yet when a session
 * starts, and is gone when it ends.
 */
export const SHARED_HOOKS: Hook[] = [
  { event: 'SessionStart' },
  { event: 'UserPromptSubmit', fields: ['prompt'] },
  { event: 'PreToolUse', fields: CALL_FIELDS, matcher: GUARDED_TOOLS },
  { event: 'PostToolUse', fields: [...CALL_FIELDS, 'tool_response'] },
  { event: 'Stop', fields: ['last_assistant_message', 'stop_hook_active'] },
  { event: 'SessionEnd', timeout: 3 },
];

/** How one host writes a handler. */
export interface HandlerForms {
  hostId: string;
  command: (args: string[]) => object;
  /** Its name for our MCP server. */
  server: string;
  /** The fields that are read from all of its events. */
  commonFields: string[];
}

/** A hook as it stands in the host's list for its event. */
export function hookGroup(hook: Hook, forms: HandlerForms) {
  const { event, fields, matcher, timeout = 10, args = ['hook', forms.hostId], settings } = hook;
  const input = fields && hookToolInput(forms.hostId, event, [...forms.commonFields, ...fields]);
  const handler = input
    ? { type: 'mcp_tool', server: forms.server, tool: HOOK_TOOL, input }
    : { type: 'command', ...forms.command(args) };
  return { ...(matcher && { matcher }), hooks: [{ ...handler, timeout, ...settings }] };
}
