import { bin, node } from './processes';

/** Sends a host's events to the built hook command. Each resolves to the text of the reply. */
export function agentOf({ root, env }, id = 'one', host = 'claude') {
  async function send(event, fields) {
    const input = JSON.stringify({ session_id: id, cwd: root, hook_event_name: event, ...fields });
    const { code, stdout, stderr } = await node([bin(), 'hook', host], { input, env });
    if (code !== 0 || stderr) throw new Error(`The hook failed: ${stderr}`);
    const reply = JSON.parse(stdout || '{}');
    return (
      reply.hookSpecificOutput?.additionalContext ??
      reply.hookSpecificOutput?.permissionDecisionReason ??
      reply.reason ??
      ''
    );
  }
  return {
    send,
    start: (source = 'startup') => send('SessionStart', { source }),
    prompt: (prompt = 'Go on') => send('UserPromptSubmit', { prompt }),
    before: (tool_name, tool_input, more) => send('PreToolUse', { tool_name, tool_input, ...more }),
    after: (tool_name, tool_input, more) => send('PostToolUse', { tool_name, tool_input, ...more }),
    edit: (path = 'code.ts') => send('PostToolUse', { tool_name: 'Edit', tool_input: { file_path: path } }),
    stop: (last_assistant_message = 'Done.') => send('Stop', { last_assistant_message }),
  };
}

export const OURS = 'mcp__plugin_ledgerbar_ledgerbar__';
