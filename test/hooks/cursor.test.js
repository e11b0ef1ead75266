// Cursor cannot be run offline. These events are written from its documentation.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { latestSessions } from '../../main/agents/sessions/all';
import { answerHook } from '../../main/hooks/answer';
import { decode } from '../../main/hosts/cursor/events';
import { resumeCommand } from '../../main/hosts/resume';
import { read } from '../support/folders';
import { connect } from '../support/mcp';
import { bin, node } from '../support/processes';
import { userWithLedger } from '../support/user';

const GO_ON = { permission: 'allow', continue: true };

async function cursor() {
  const user = await userWithLedger();
  const payload = (hook_event_name, fields) => ({
    hook_event_name,
    conversation_id: 'one',
    cursor_version: '3.0.0',
    workspace_roots: [user.root],
    ...fields,
  });
  const runHook = (input) => node([bin(), 'hook', 'cursor'], { input, env: user.env, cwd: user.folder });
  async function send(event, fields) {
    const { stdout, stderr } = await runHook(`\uFEFF${JSON.stringify(payload(event, fields))}`);
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  }
  const sessions = () => latestSessions(user.home, 5);
  const reply = (text) => user.run('agent.reply', { id: 'one', text }, { caller: 'panel' });
  return { ...user, payload, runHook, send, sessions, reply };
}

it('gives the project’s context, guards its ledger, and always prints a reply', async () => {
  const { send, run, root, runHook, sessions, home, env } = await cursor();
  await run('add', { slug: 'a', title: 'Webhooks' });
  expect((await send('sessionStart')).additional_context).toContain('Webhooks');
  const queue = join(root, '_todo/todo.md');
  for (const [tool_name, tool_input] of [
    ['Write', { file_path: queue, content: '' }],
    ['Shell', { command: 'date >> todo.md', working_directory: join(root, '_todo') }],
  ]) {
    const reply = await send('preToolUse', { tool_name, tool_input });
    expect(reply, tool_name).toMatchObject({ permission: 'deny', agent_message: expect.stringContaining('todo') });
  }
  expect(await send('preToolUse', { tool_name: 'Shell', tool_input: { command: 'ls' } })).toEqual(GO_ON);
  expect(await send('afterAgentThought')).toEqual(GO_ON);
  expect(await runHook('{"cut')).toMatchObject({ code: 0, stdout: JSON.stringify(GO_ON) });
  await send('sessionEnd');
  expect(sessions()).toMatchObject([{ id: 'one', host: 'cursor', root, status: 'ended' }]);
  expect(() => resumeCommand('one', { home, env, now: Date.now })).toThrow('Open the chat there');
});

it('keeps a message for an event whose reply reaches the agent, and takes no follow-up for a prompt', async () => {
  const { send, reply, home, sessions } = await cursor();
  const listing = { tool_name: 'Shell', tool_input: { command: 'ls' } };
  await send('beforeSubmitPrompt', { prompt: 'Add retries' });
  await reply('Use jitter');
  expect(await send('postToolUseFailure', listing)).toEqual(GO_ON);
  expect(await send('stop', { status: 'aborted' })).toEqual(GO_ON);
  expect(await send('beforeSubmitPrompt', { prompt: 'Go on' })).toEqual(GO_ON);
  expect((await send('postToolUse', listing)).additional_context).toContain('Use jitter');

  await reply('Retry on 503');
  const { followup_message: prompt } = await send('stop', { status: 'completed' });
  expect(prompt).toContain('Retry on 503');
  await send('beforeSubmitPrompt', { prompt });
  expect(read(home, 'sessions/one.prompt')).toBe('Go on');
  await send('stop', { status: 'error' });
  expect(sessions()).toMatchObject([{ status: 'idle', waits: [{ reason: 'error' }] }]);
});

it('tells apart two chats that share a server in the home folder', async () => {
  const { send, env, folder, root, sessions } = await cursor();
  const { call } = await connect({ root: folder, env, clientName: 'cursor-vscode' });
  async function start(conversation_id) {
    await send('beforeSubmitPrompt', { conversation_id, prompt: 'Add retries' });
    const tool_input = '{"title": "Retries", "slug": "a"}';
    await send('preToolUse', { conversation_id, tool_name: 'MCP:todo_start', tool_input });
    // The first chat is busy meanwhile.
    await send('postToolUse', { tool_name: 'Read', tool_input: {} });
    return call('todo_start', { slug: 'a', title: 'Retries' });
  }
  expect(await start('one')).toContain(`Root: ${root}`);
  expect(await start('two')).toMatch(/^ERROR a is held by cursor session one/);
  expect(sessions()).toHaveLength(2);
});

it('counts no session when Cursor runs the hooks of Claude Code', async () => {
  const { payload, env, home, root, sessions } = await cursor();
  const own = { context: { caller: 'agent', cwd: root, env, home, now: Date.now }, parentPid: process.pid };
  expect(await answerHook('claude', payload('SessionStart', { session_id: 'other' }), own)).toBeUndefined();
  expect(sessions()).toEqual([]);
});

it.each([
  ['darwin', '/c:/app', 'bash'],
  ['linux', '/c:/app', 'bash'],
  ['win32', 'c:/app', 'powershell'],
])('reads a command’s folder, shell and exit code on %s', (platform, folder, language) => {
  const sent = {
    hook_event_name: 'postToolUse',
    workspace_roots: ['/c:/app'],
    cwd: '/c:/app',
    tool_name: 'Shell',
    tool_input: { command: 'npm test' },
    tool_output: '{"exitCode": 1}',
  };
  expect(decode(sent, platform)).toMatchObject({ cwd: folder, event: { exitCode: 1, call: { folder, language } } });
});
