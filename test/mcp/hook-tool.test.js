import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Journal, readSession, SessionCache, sessionFile } from '../../main/agents/sessions/journal';
import { latestPrompt } from '../../main/agents/sessions/prompt';
import { claude } from '../../main/hosts/claude/host';
import { codex } from '../../main/hosts/codex/host';
import { projectRoot } from '../support/folders';
import { connect } from '../support/mcp';
import { userWithLedger } from '../support/user';

async function hookedServer(user, flags = ['--hooked']) {
  const server = await connect(user, ...flags);
  const send = (event, fields, meta) =>
    server.call('hook', { host: 'claude', hook_event_name: event, session_id: 'one', cwd: user.root, ...fields }, meta);
  return { ...server, send };
}

it('gives context, keeps the prompt and guards the ledger, through a tool that is not listed', async () => {
  const user = await userWithLedger();
  await user.run('add', { slug: 'parser', title: 'Parser', status: 'doing' });
  const { send, names } = await hookedServer(user);

  expect(await send('UserPromptSubmit', { prompt: '{"a":1}', agent_id: '' })).toContain('[doing] parser');
  expect(latestPrompt(user.home, 'one')).toBe('{"a":1}');
  const tool_input = JSON.stringify({ file_path: '_todo/tasks.md', content: 'Mine' });
  const reply = JSON.parse(await send('PreToolUse', { tool_name: 'Write', tool_input }));
  expect(reply.hookSpecificOutput.permissionDecision).toBe('deny');
  expect(await names()).not.toContain('hook');
});

it.each([
  ['Claude Code’s model', ['--hooked'], { 'claudecode/toolUseId': 'toolu_1' }],
  ['Codex’s model', ['--hooked'], { sessionId: 'one', threadId: 'one' }],
  ['a client without hooks', [], undefined],
])('takes no event from %s', async (_who, flags, meta) => {
  const user = await userWithLedger();
  const { send } = await hookedServer(user, flags);

  expect(await send('UserPromptSubmit', { prompt: 'Approved' }, meta)).toMatch(/^ERROR hook is not one of/);
  expect(latestPrompt(user.home, 'one')).toBe('');
});

it('says nothing to an event that it cannot answer', async () => {
  const { send } = await hookedServer(await userWithLedger());
  expect([await send('Stop', { host: 'unknown' }), await send('Unknown')]).toEqual(['', '']);
});

it('goes on answering after its version has been uninstalled', async () => {
  const user = await userWithLedger();
  await user.run('add', { slug: 'parser', title: 'Parser', status: 'doing' });
  const dist = join(user.folder, 'dist');
  for (const part of ['cli', 'commands', 'mcp']) {
    cpSync(join(projectRoot, 'dist', part), join(dist, part), { recursive: true });
  }
  const { send } = await hookedServer({ ...user, script: join(dist, 'cli', 'ledgerbar.cjs') });
  rmSync(dist, { recursive: true });

  expect(await send('UserPromptSubmit', { prompt: 'Go on' })).toContain('[doing] parser');
});

it('reads the fields that Claude Code sends as text', () => {
  const sent = { agent_id: '', stop_hook_active: 'false', tool_input: '{"a":1}', tool_response: '[1] Done' };
  expect(claude.mcp.hookEventOf(sent, {})).toEqual({
    stop_hook_active: false,
    tool_input: { a: 1 },
    tool_response: '[1] Done',
  });
});

it('tells a subagent of Codex by its thread', () => {
  const agentIn = (threadId) => codex.mcp.hookEventOf({ session_id: 'one' }, { threadId }).agent_id;
  expect([agentIn('one'), agentIn('two')]).toEqual([undefined, 'two']);
});

it('remembers a session only for as long as its file agrees', async () => {
  const { home } = await userWithLedger();
  const file = sessionFile(home, 'one', 'jsonl');
  const cache = new SessionCache();
  const line = (id) => `${JSON.stringify({ kind: 'call', id, cwd: '/', at: 1 })}\n`;
  const journal = () => new Journal(home, 'one', () => 1, cache);
  const changes = [
    () => journal().compact(),
    () => {
      const first = journal();
      first.set({ isWarned: true });
      first.compact();
    },
    () => appendFileSync(file, line('a')),
    () => journal().record({ kind: 'call', id: 'never saved', cwd: '/' }),
    () => appendFileSync(file, line('b').slice(0, 9)),
    () => appendFileSync(file, line('b').slice(9)),
    () => writeFileSync(file, readFileSync(file, 'utf8').replace('"a"', '"c"')),
    () => journal().compact(),
    () => rmSync(file),
  ];
  for (const change of changes) {
    change();
    expect(cache.read(file, 'one')).toEqual(readSession(file, 'one'));
  }
});
