// What a session waits for, and its true state, in the real terminal interfaces.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { liveSessions } from '../../main/agents/sessions/all';
import { isRunning } from '../../main/fs/lock-owner';
import { runningApp } from '../support/running-app';
import { connectedHost } from './hosts';
import { openTerminal, PATIENTLY } from './terminal';

const LONG = 180_000;
const ENDLESS = 'node -e "setInterval(() => {}, 1000)"';
const creating = (file) => `node -e "fs.writeFileSync('${file}', '')"`;

const asking = {
  claude: (command) => ({ tool: 'Bash', input: { command } }),
  codex: (cmd) => ({
    tool: 'exec_command',
    input: {
      cmd,
      sandbox_permissions: 'require_escalated',
      justification: 'It needs the network',
      yield_time_ms: 30_000,
    },
  }),
};

function refusing(response) {
  response.writeHead(400, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message: 'No such model' } }));
}

async function started(name) {
  const host = await connectedHost(name);
  const app = await runningApp(host);
  const terminal = await openTerminal(host);
  const becomes = (wanted) => expect.poll(() => app.agent(), PATIENTLY).toMatchObject(wanted);
  async function ask(prompt, command) {
    await terminal.type(prompt, [asking[name](command)]);
    await terminal.shows(/proceed/);
    await becomes({ status: 'waiting', waiting: { reason: 'permission', text: command } });
  }
  /** A dialog ignores keys for a moment after it opens. */
  async function answer(key) {
    function pressWhileOpen() {
      const isOpen = /esc to cancel/i.test(terminal.screen());
      if (isOpen) terminal.press(key);
      return isOpen;
    }
    await expect.poll(pressWhileOpen, { ...PATIENTLY, interval: 500 }).toBe(false);
  }
  const answerable = () => becomes({ waiting: { requestId: expect.any(String) } });
  return { host, app, terminal, answer, becomes, ask, answerable, has: (file) => existsSync(join(host.root, file)) };
}

test('Claude Code: the panel allows one request and denies the next', { timeout: LONG }, async () => {
  const { host, app, becomes, ask, answerable, has } = await started('claude');
  await ask('first job', creating('allowed'));
  await answerable();
  expect(await app.permit(true)).toMatchObject({ ok: true });
  await becomes({ status: 'idle' });
  expect(has('allowed')).toBe(true);

  await ask('second job', creating('denied'));
  await answerable();
  await app.permit(false);
  await becomes({ status: 'idle' });
  expect(has('denied')).toBe(false);
  expect(host.model.turns.at(-1)).toContain('denied this request in Ledgerbar');
});

test('Claude Code: the hook leaves once the terminal has answered', { timeout: LONG }, async () => {
  const { host, ask, answer, answerable } = await started('claude');
  await ask('first job', ENDLESS);
  await answerable();
  const [{ hookPid }] = liveSessions(host.home, Date.now())[0].waits;
  await answer('Enter');
  await expect.poll(() => isRunning(hookPid), PATIENTLY).toBe(false);
});

test('Claude Code: a subagent in the background is listed, and its dialog opens', { timeout: LONG }, async () => {
  const { host, terminal, answer, becomes, has } = await started('claude');
  const input = {
    description: 'Make it',
    prompt: 'Make the file',
    subagent_type: 'general-purpose',
    run_in_background: true,
  };
  const ofMainAgent = [{ tool: 'Agent', input }];
  const ofSubagent = [asking.claude(creating('made'))];
  // The two ask the model side by side, and only the main agent knows the prompt.
  const shift = () => (host.model.turns.at(-1).includes('first job') ? ofMainAgent : ofSubagent).shift();
  await terminal.type('first job', { shift });
  await terminal.shows(/proceed/);
  await becomes({ status: 'waiting', waiting: { text: creating('made'), requestId: undefined } });
  await answer('Enter');
  await expect.poll(() => has('made'), PATIENTLY).toBe(true);
});

test('Claude Code: a question is listed with its options until it is answered', { timeout: LONG }, async () => {
  const { terminal, answer, becomes } = await started('claude');
  const options = ['Stripe', 'Adyen'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which provider?', header: 'Provider', multiSelect: false, options }];
  await terminal.type('first job', [{ tool: 'AskUserQuestion', input: { questions } }]);
  await terminal.shows(/Adyen/);
  await becomes({ waiting: { text: 'Which provider?', options: ['Stripe', 'Adyen'], requestId: undefined } });
  await answer('Enter');
  await becomes({ status: 'idle' });
});

test.for(['claude', 'codex'])('%s: the state is true after Yes, Esc and a refusal', { timeout: LONG }, async (name) => {
  const { app, terminal, answer, becomes, ask, has } = await started(name);
  await ask('first job', ENDLESS);
  // Codex shows no dialog while a hook waits, so the panel is not offered its requests.
  if (name === 'codex') expect(app.agent().waiting.requestId).toBeUndefined();
  await answer('Enter');
  await becomes({ status: 'working', waiting: undefined });
  terminal.press('Escape');
  await becomes({ status: 'idle' });

  await ask('second job', creating('refused'));
  await answer('Escape');
  await becomes({ status: 'idle', waiting: undefined });
  expect(has('refused')).toBe(false);
});

test.for(['claude', 'codex'])('%s: a failed turn waits, until its host is killed', { timeout: LONG }, async (name) => {
  const { host, app, terminal, becomes } = await started(name);
  await terminal.type('first job', Array(20).fill(refusing));
  await becomes({ status: 'waiting', waiting: { reason: 'error', text: expect.stringContaining('No such model') } });
  process.kill(liveSessions(host.home, Date.now())[0].pid, 'SIGKILL');
  await expect.poll(() => app.agent(), PATIENTLY).toBeUndefined();
});
