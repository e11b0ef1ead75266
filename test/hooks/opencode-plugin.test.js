import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readSession, sessionFile } from '../../main/agents/sessions/journal';
import { hasWaiter } from '../../main/agents/sessions/waiter';
import { WAKE_TEXT } from '../../main/hosts/protocol/wake-text';
import { start } from '../../resources/plugins/opencode/ledgerbar.mjs';
import { read } from '../support/folders';
import { bin } from '../support/processes';
import { userWithLedger } from '../support/user';

const PATIENTLY = { timeout: 30_000 };
const ONE = { sessionID: 'one' };

/** The plugin and the built hook, in a stand-in for OpenCode. */
async function plugin({
  launcher = { command: process.execPath, args: [bin(), 'hook', 'opencode'] },
  words = [],
} = {}) {
  const user = await userWithLedger();
  for (const [name, value] of Object.entries(user.env)) vi.stubEnv(name, value);
  const { argv } = process;
  process.argv = ['bun', 'opencode', ...words];
  const client = { session: { get: () => ({ data: {} }), prompt: vi.fn(), promptAsync: vi.fn() } };
  const handlers = await start({ client, directory: user.root }, launcher);
  onTestFinished(async () => {
    await handlers.dispose();
    await expect.poll(() => hasWaiter(user.home, 'one'), PATIENTLY).toBe(false);
    vi.unstubAllEnvs();
    process.argv = argv;
  });

  /** Resolves to what the plugin adds to the prompt. */
  async function prompt(...given) {
    const parts = given.map((part) => ({ id: 'part', type: 'text', ...part }));
    await handlers['chat.message'](ONE, { message: { id: 'message', agent: 'plan' }, parts });
    return parts[given.length]?.text;
  }
  return {
    ...user,
    client,
    handlers,
    prompt,
    emit: (type, more) => handlers.event({ event: { type, properties: { ...ONE, ...more } } }),
    begin: (tool, args) => handlers['tool.execute.before']({ ...ONE, tool, callID: 'call' }, { args }),
    session: () => readSession(sessionFile(user.home, 'one', 'jsonl')),
    reply: (text) => user.run('agent.reply', { id: 'one', text }, { caller: 'panel' }),
  };
}

it('fails no turn when Ledgerbar is gone, or OpenCode has changed', async () => {
  const { handlers, prompt, begin } = await plugin({
    launcher: { command: 'no-such-ledgerbar', args: ['hook', 'opencode'] },
  });
  const { tool, dispose, ...rest } = handlers;
  expect([tool, await prompt({ text: 'Fix it' }), await begin('bash', {})]).toEqual([{}, undefined, undefined]);
  for (const [name, handler] of Object.entries(rest)) await expect(handler(), name).resolves.toBeUndefined();
});

it('guards edits and patches, and gives the context again after a compaction', async () => {
  const { prompt, begin, emit, handlers, root, run } = await plugin();
  await run('add', { slug: 'a', title: 'Webhooks' });
  expect(await prompt({ text: 'Fix it' })).toContain('Webhooks');
  const [oldString] = /^status: .*/m.exec(read(root, '_todo/tasks/a.md'));
  const edit = { filePath: join(root, '_todo/tasks/a.md'), oldString, newString: 'status: done' };
  await expect(begin('edit', edit)).rejects.toThrow('todo_');
  const patchText = '*** Begin Patch\n*** Update File: _todo/todo.md\n@@\n-a\n+b\n*** End Patch';
  await expect(begin('apply_patch', { patchText })).rejects.toThrow('todo');

  const system = [];
  await handlers['experimental.chat.system.transform'](ONE, { system });
  void emit('session.compacted');
  await handlers['experimental.chat.system.transform'](ONE, { system });
  expect(system).toEqual([expect.stringContaining('Webhooks')]);
});

it('follows a question until it is answered, and an interrupted turn', async () => {
  const { prompt, begin, emit, session, handlers, reply, client } = await plugin();
  await prompt({ text: 'Fix it' });
  await begin('question', { questions: [{ question: 'Which?', options: [{ label: 'This' }] }] });
  await emit('question.asked', { id: 'q', tool: { callID: 'call' } });
  expect(session().waits).toMatchObject([{ reason: 'question', text: 'Which?', options: ['This'] }]);
  await emit('question.replied', { requestID: 'q' });
  expect(session()).toMatchObject({ status: 'working', waits: [] });
  await emit('session.error', { error: { name: 'MessageAbortedError' } });
  await emit('session.idle');
  expect(session()).toMatchObject({ status: 'idle', waits: [] });

  // Compacting an idle session writes a text too, but no turn would follow to read a message.
  await reply('Use jitter');
  await handlers['experimental.text.complete'](ONE, { text: 'A summary' });
  expect(client.session.prompt).not.toHaveBeenCalled();
});

it('keeps a turn going for a message, and wakes the session for one that came too late', async () => {
  const { prompt, begin, emit, handlers, client, reply, home } = await plugin();
  await prompt({ text: 'Fix it' }, { text: 'The text of an attached file', synthetic: true });
  await reply('Use jitter');
  await handlers['experimental.text.complete'](ONE, { text: 'Done.' });
  const [[{ body }]] = client.session.prompt.mock.calls;
  expect(body).toMatchObject({
    agent: 'plan',
    noReply: true,
    parts: [{ text: expect.stringContaining('Use jitter') }],
  });
  await prompt(...body.parts);

  await reply('Retry on 503');
  await begin('bash', { command: 'ls' });
  await emit('message.part.updated', { part: { ...ONE, callID: 'call', state: { status: 'error' } } });
  await emit('session.idle');
  await expect
    .poll(() => client.session.promptAsync.mock.calls, PATIENTLY)
    .toMatchObject([[{ body: { agent: 'plan', parts: [{ text: WAKE_TEXT }] } }]]);
  expect(await prompt(...client.session.promptAsync.mock.calls[0][0].body.parts)).toContain('Retry on 503');
  expect(read(home, 'sessions/one.prompt')).toBe('Fix it');
});

it.each([
  ['run Fix', 0],
  ['--model mock/scripted run Fix', 0],
  ['--prompt run', 1],
])('after a closing question, `opencode %s` waits for the owner %i times', async (line, waits) => {
  const { handlers, prompt, emit, session } = await plugin({ words: line.split(' ') });
  await prompt({ text: 'Fix it' });
  await handlers['experimental.text.complete'](ONE, { text: 'Shall I go on?' });
  await emit('session.idle');
  expect(session().waits).toHaveLength(waits);
});
