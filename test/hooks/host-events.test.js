import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bin, node } from '../support/processes';
import { userWithLedger } from '../support/user';

const DENIED = '"permissionDecision":"deny"';
const SILENT = /^$/;
const CONTEXT = /"additionalContext":".*Webhooks/;

const before = (tool_name, tool_input, more) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input, ...more });
const after = (tool_name, tool_input, tool_response) => ({
  hook_event_name: 'PostToolUse',
  tool_name,
  tool_input,
  tool_response,
});
const patching = (path) => ({ command: `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch` });

/** One session in each host's own shapes, with the reply that each event should get. */
const sessions = {
  claude: (root) => [
    [{ hook_event_name: 'SessionStart', source: 'startup' }, CONTEXT],
    [{ hook_event_name: 'UserPromptSubmit', prompt: 'Add retries', prompt_id: 'p1' }, SILENT],
    [before('Write', { file_path: join(root, 'retry.md'), content: 'x' }, { agent_id: 'helper' }), SILENT],
    [before('Edit', { file_path: join(root, '_todo/todo.md'), old_string: 'a', new_string: 'b' }), DENIED],
    [before('Bash', { command: 'date >> _todo/todo.md', description: 'Stamp the queue' }), DENIED],
    [before('mcp__plugin_ledgerbar_ledgerbar__todo_list', {}, { tool_use_id: 'toolu_1' }), SILENT],
    [after('Bash', { command: 'ls' }, { stdout: 'retry.md', stderr: '', interrupted: false }), SILENT],
    [after('TaskCreate', { subject: 'Add jitter' }, { task: { id: '1', subject: 'Add jitter' } }), SILENT],
    [after('mcp__other__search', { query: 'x' }, [{ type: 'text', text: 'Nothing' }]), SILENT],
    [{ hook_event_name: 'PostToolUseFailure', tool_name: 'Read', tool_input: {}, error: 'No such file' }, SILENT],
    [{ hook_event_name: 'SubagentStop', agent_id: 'helper', agent_type: '' }, SILENT],
    [{ hook_event_name: 'PreCompact', trigger: 'manual', custom_instructions: null }, SILENT],
    [{ hook_event_name: 'SessionStart', source: 'compact' }, CONTEXT],
    [{ hook_event_name: 'Stop', last_assistant_message: 'Done.', background_tasks: [] }, SILENT],
    [{ hook_event_name: 'SessionEnd', reason: 'clear' }, SILENT],
  ],
  codex: () => [
    [{ hook_event_name: 'SessionStart', source: 'startup', transcript_path: null }, CONTEXT],
    [{ hook_event_name: 'UserPromptSubmit', prompt: 'Add retries', turn_id: 't1' }, SILENT],
    [before('apply_patch', patching('retry.md')), SILENT],
    [before('apply_patch', patching('_todo/todo.md')), DENIED],
    [before('Bash', { command: 'cat _todo/todo.md' }), SILENT],
    [after('apply_patch', patching('retry.md'), 'Success.'), SILENT],
    [after('update_plan', { plan: [{ step: 'Add jitter', status: 'pending' }] }, 'Plan updated'), SILENT],
    [{ hook_event_name: 'Stop', last_assistant_message: null }, SILENT],
    [{ hook_event_name: 'SessionEnd', reason: 'other' }, SILENT],
  ],
  dsh: () => [
    [{ hook_event_name: 'UserPromptSubmit', prompt: 'Add retries' }, SILENT],
    [{ hook_event_name: 'Section', has_section: false }, CONTEXT],
    [before('str_replace_editor', { command: 'create', path: 'retry.md', file_text: 'x' }), SILENT],
    [before('write', { file_path: '_todo/todo.md', content: '' }), DENIED],
    [after('write', { file_path: '_todo/todo.md', content: '' }, 'Error: refused'), SILENT],
    [before('bash', { command: 'ls', description: 'List the files' }), SILENT],
    [after('todo_write', { todos: [{ content: 'Add jitter', status: 'pending' }] }, 'Saved'), SILENT],
    [{ hook_event_name: 'Stop' }, SILENT],
  ],
};

it.each([
  ['claude', ''],
  ['codex', ''],
  ['dsh', ''],
  ['codex', '\uFEFF'],
])('answers each event of a %s session, sent after %j', async (host, lead) => {
  const { root, env, run } = await userWithLedger();
  await run('add', { slug: 'a', title: 'Webhooks', status: 'doing' });
  for (const [event, reply] of sessions[host](root)) {
    const input = `${lead}${JSON.stringify({ session_id: 'one', cwd: root, ...event })}\r\n`;
    const { code, stdout, stderr } = await node([bin(), 'hook', host], { input, env });
    expect([code, stderr], input).toEqual([0, '']);
    expect(stdout, input).toMatch(reply);
  }
});
