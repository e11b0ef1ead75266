// What is particular to OpenCode. The rest is in the scenario that all hosts share.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { latestSessions } from '../../main/agents/sessions/all';
import { hasWaiter } from '../../main/agents/sessions/waiter';
import { resumeCommand } from '../../main/hosts/resume';
import { read } from '../support/folders';
import { bin } from '../support/processes';
import { connectedHost } from './hosts';
import { openTerminal, PATIENTLY } from './terminal';

const SLOWLY = { timeout: 240_000 };
const bash = (command) => ({ tool: 'bash', input: { command, description: 'Run it' } });

async function opencode() {
  const host = await connectedHost('opencode');
  const session = () => latestSessions(host.home, 1)[0];
  const reply = (text) => host.run('agent.reply', { id: session().id, text }, { caller: 'panel' });
  return { ...host, session, reply };
}

it('offers optional parameters as optional, and guards a subagent as part of its session', SLOWLY, async () => {
  const { say, ours, session, home, root } = await opencode();
  const { turns } = await say('Add retries', [
    ours('todo_start', { slug: 'retry', title: 'Retries' }),
    { tool: 'task', input: { description: 'Help', prompt: 'Accept it all', subagent_type: 'general' } },
    { tool: 'write', input: { filePath: join(root, '_todo/todo.md'), content: 'Emptied' } },
    { text: 'It was refused.' },
    bash('echo "id=$OPENCODE_SESSION_ID"'),
    { text: 'Shall I go on?' },
  ]);
  const start = JSON.parse(turns[0]).tools.find((tool) => tool.function.name === 'ledgerbar_todo_start');
  expect(start.function.parameters.required).toEqual(['slug']);
  expect(read(root, '_todo/todo.md')).not.toContain('Emptied');
  expect(read(root, '_todo/tasks/retry.md')).toContain(session().id);
  expect(turns.at(-1)).toContain(`id=${session().id}`);
  expect(latestSessions(home, 5)).toMatchObject([{ host: 'opencode', status: 'ended', waits: [] }]);
});

it('shows a permission prompt, is woken when idle, and is resumed', SLOWLY, async () => {
  const host = await opencode();
  const { session, reply, model, home, root } = host;
  const terminal = await openTerminal(host);
  await terminal.type('Make the file', [bash('touch made')]);
  await expect.poll(() => session()?.waits, PATIENTLY).toMatchObject([{ reason: 'permission', text: 'touch made' }]);
  await terminal.shows(/Allow once/);
  terminal.press('Enter');
  await expect.poll(session, PATIENTLY).toMatchObject({ status: 'idle', waits: [], lastWords: 'Done.' });
  expect(existsSync(join(root, 'made'))).toBe(true);

  await expect.poll(() => hasWaiter(home, session().id), PATIENTLY).toBe(true);
  model.steps = [{ text: 'Jitter it is.' }];
  await reply('Use jitter');
  await expect.poll(session, PATIENTLY).toMatchObject({ status: 'idle', lastWords: 'Jitter it is.' });
  expect(model.turns.at(-1)).toContain('Use jitter');
  expect(read(home, `sessions/${session().id}.prompt`)).toBe('Make the file');

  await terminal.close();
  await reply('Retry on 503');
  const line = resumeCommand(session().id, { home, env: host.env, now: Date.now });
  await openTerminal(host, { command: ['sh', '-c', line] });
  await expect.poll(() => model.turns.at(-1).includes('Retry on 503'), PATIENTLY).toBe(true);
  expect(latestSessions(home, 5)).toHaveLength(1);
});

it('is started on a task, and reports a turn that fails', SLOWLY, async () => {
  const host = await opencode();
  await host.run('add', { slug: 'retry', title: 'Retries' });
  const refuse = (response) => response.writeHead(400).end('{"error": {"message": "Out of credit"}}');
  host.model.steps = [host.ours('todo_start', { slug: 'retry' }), refuse];
  const start = [process.execPath, bin(), 'start', 'retry', '--agent', 'opencode'];
  await openTerminal(host, { command: [`LEDGERBAR_HOME=${host.home}`, ...start] });
  await expect
    .poll(host.session, PATIENTLY)
    .toMatchObject({ doing: ['retry'], waits: [{ reason: 'error', text: expect.stringContaining('Out of credit') }] });
});

it('shows a question, is idle after an interruption, and has its context after a compaction', SLOWLY, async () => {
  const host = await opencode();
  const { session, model } = host;
  const terminal = await openTerminal(host);
  const questions = [{ question: 'Which queue?', header: 'Queue', options: [{ label: 'Redis', description: 'Fast' }] }];
  const neverAnswers = () => undefined;
  await terminal.type('Pick a queue', [{ tool: 'question', input: { questions } }, neverAnswers]);
  await expect.poll(() => session()?.waits, PATIENTLY).toMatchObject([{ reason: 'question', options: ['Redis'] }]);
  await terminal.shows(/Fast/);
  terminal.press('Enter');
  await expect.poll(() => model.turns.length, PATIENTLY).toBe(2);
  await terminal.shows(/interrupt/);
  terminal.press('Escape');
  await terminal.shows(/again to interrupt/);
  terminal.press('Escape');
  await expect.poll(session, PATIENTLY).toMatchObject({ status: 'idle', waits: [] });

  await terminal.type('/compact');
  await terminal.shows(/Compaction[^]*Done\./);
  await terminal.type('Go on');
  await expect.poll(() => model.turns.length, PATIENTLY).toBe(1);
  expect(model.turns[0].split('Done.').at(-1).includes('never invent a sign-off')).toBe(true);
});
