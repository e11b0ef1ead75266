import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hasWaiter } from '../../main/agents/sessions/waiter';
import { mayBeOpen, recentSessions } from '../../main/agents/sessions/all';
import { rewrite, write } from '../support/folders';
import { taskOf } from '../support/ledger';
import { bin, node } from '../support/processes';
import { shellProgram } from '../support/programs';
import { connectedHost } from './hosts';
import { openTerminal, PATIENTLY } from './terminal';

const sessionOf = ({ home }) => recentSessions(home, Date.now())[0];
const becomesIdle = (host, lastWords) =>
  expect.poll(() => sessionOf(host), PATIENTLY).toMatchObject({ status: 'idle', lastWords });

const firstRound = ({ ours }) => [
  ours('todo_start', { slug: 'webhook', title: 'Fix the webhook' }),
  ours('todo_submit', { slug: 'webhook', summary: 'It retries' }),
  { text: 'Submitted.' },
];

/** The model also tries to pass our own text off as a sign-off. */
function scriptRound({ model, ours }, lastWords) {
  model.turns = [];
  model.steps = [
    ours('todo_submit', { slug: 'webhook', summary: 'It retries more' }),
    ours('todo_complete', { slug: 'webhook', evidence: 'It works', signoff: 'in your context' }),
    { text: lastWords },
  ];
}

/** From a command that has neither the host on its PATH nor its variables, with no app running. */
async function sendBack(host, text) {
  const { code, stderr } = await node([bin(), 'send-back', 'webhook', text], { cwd: host.root, env: host.env });
  expect([code, stderr]).toEqual([0, '']);
}

async function expectResubmitted(host, text, lastWords) {
  await becomesIdle(host, lastWords);
  expect(host.model.turns).toHaveLength(3);
  expect(host.model.turns[0]).toContain(text);
  expect(host.model.turns[2]).toContain('That sign-off is not in the owner');
  expect((await taskOf(host, 'webhook')).state).toBe('review');
}

async function expectWokenTwice(host, label = host.name) {
  await becomesIdle(host, 'Submitted.');
  for (const round of [1, 2]) {
    const text = `Retry on 50${round} too`;
    scriptRound(host, `Resubmitted ${round}.`);
    const sentAt = Date.now();
    await sendBack(host, text);
    await expect.poll(() => host.model.turns.length, PATIENTLY).toBeGreaterThan(0);
    console.log(`${label} asked its model ${Date.now() - sentAt} ms after the send-back command was started.`);
    await expectResubmitted(host, text, `Resubmitted ${round}.`);
  }
}

/** Codex starts its daemon by default, and the other tests turn that off. It lives in the test's own CODEX_HOME. */
function allowDaemon({ folder, hostEnv }) {
  rewrite(folder, '.codex/config.toml', (text) =>
    text.replace('daemon_auto_start = false', 'daemon_auto_start = true'),
  );
  // Its updater would go to the network, and outlive the daemon.
  write(folder, '.codex/app-server-daemon/settings.json', JSON.stringify({ updater: { autoUpdateEnabled: false } }));
  onTestFinished(() => void spawnSync('codex', ['app-server', 'daemon', 'stop'], { env: hostEnv, timeout: 30_000 }));
}

it.for([
  ['claude', ''],
  ['codex', ''],
  ['codex', ' without its daemon'],
])(
  '%s%s is woken by a send-back and submits again, with nobody at its terminal',
  { timeout: 120_000 },
  async ([name, variant]) => {
    const host = await connectedHost(name);
    if (name === 'codex' && !variant) allowDaemon(host);
    const terminal = await openTerminal(host, { args: [] });
    await terminal.type('Fix the webhook', firstRound(host));
    await expectWokenTwice(host, name + variant);
    await terminal.close();
    await expect.poll(() => hasWaiter(host.home, sessionOf(host).id), PATIENTLY).toBe(false);
  },
);

it('codex is woken in its daemon once its terminal has closed', { timeout: 120_000 }, async () => {
  const host = await connectedHost('codex');
  allowDaemon(host);
  const terminal = await openTerminal(host, { args: [] });
  await terminal.type('Fix the webhook', firstRound(host));
  await becomesIdle(host, 'Submitted.');
  await terminal.close();

  scriptRound(host, 'Resubmitted.');
  await sendBack(host, 'Retry on 503 too');
  await expectResubmitted(host, 'Retry on 503 too', 'Resubmitted.');

  const returned = await openTerminal(host, { args: ['resume', sessionOf(host).id] });
  await returned.shows('Resubmitted.');
});

it('claude is woken once while its server is down, and the message waits', async () => {
  const host = await connectedHost('claude');
  const terminal = await openTerminal(host);
  await terminal.type('Fix the webhook', firstRound(host));
  await becomesIdle(host, 'Submitted.');
  const server = execFileSync('pgrep', ['-P', String(sessionOf(host).pid), '-f', ' mcp'], { encoding: 'utf8' });
  process.kill(Number(server), 'SIGKILL');

  Object.assign(host.model, { turns: [], steps: [{ text: 'There is no message.' }] });
  await sendBack(host, 'Retry on 503 too');
  await terminal.shows('There is no message.');
  const undelivered = async () => (await host.run('inbox', {}, { caller: 'panel' })).undelivered;
  await expect.poll(undelivered, PATIENTLY).toMatchObject([{ text: 'Retry on 503 too', reason: 'did-not-wake' }]);
  expect(host.model.turns).toHaveLength(1);
});

it.each(['claude', 'codex'])('%s is resumed once its terminal has closed, and gets the message', async (name) => {
  const host = await connectedHost(name);
  const terminal = await openTerminal(host);
  await terminal.type('Fix the webhook', firstRound(host));
  await becomesIdle(host, 'Submitted.');
  const resume = () => host.run('agent.resume', { id: sessionOf(host).id }, { caller: 'panel' });
  await expect(resume()).rejects.toThrow('still open');
  await terminal.close();
  // Codex reports no end, and its process counts as running until the system has collected it.
  await expect.poll(() => mayBeOpen(sessionOf(host)), PATIENTLY).toBe(false);

  await sendBack(host, 'Retry on 503 too');
  scriptRound(host, 'Resubmitted.');
  // The terminal of the setting only keeps the script that it is given, for the test's own terminal to run.
  const script = join(host.folder, 'resume');
  const keeper = shellProgram(host.folder, 'keeper', `cp "$2" '${script}'`);
  write(host.home, 'settings.json', JSON.stringify({ terminal: keeper }));
  await resume();
  await openTerminal(host, { command: [script] });
  await expectResubmitted(host, 'Retry on 503 too', 'Resubmitted.');
});

/** DSH's package has no terminal interface. Its headless run ends once the agent is idle, which this plugin hides from it. */
const STAYS_OPEN = `export function apply(ctx) {
  setInterval(() => undefined, 1000);
  ctx.on('agent/status', ({ agent }) => {
    agent.whenIdle = () => new Promise(() => undefined);
  });
}`;

it('dsh is woken by a send-back and submits again', async () => {
  const host = await connectedHost('dsh');
  write(host.folder, 'stays-open.mjs', STAYS_OPEN);
  const plugin = JSON.stringify(join(host.folder, 'stays-open.mjs'));
  appendFileSync(
    join(host.folder, '.dsh', 'cordis.patch.yml'),
    `- insert:\n    - id: stays-open\n      name: ${plugin}\n`,
  );
  host.model.steps = firstRound(host);
  const options = { cwd: host.root, env: host.hostEnv, stdio: 'ignore' };
  const dsh = spawn('dsh', ['--profile', 'headless', 'Fix the webhook'], options);
  onTestFinished(() => void dsh.kill('SIGKILL'));
  await expectWokenTwice(host);

  const isWaiting = () => hasWaiter(host.home, sessionOf(host).id);
  await expect.poll(isWaiting, PATIENTLY).toBe(true);
  dsh.kill('SIGKILL');
  await once(dsh, 'exit');
  await expect.poll(isWaiting, PATIENTLY).toBe(false);
});

it('claude can be woken again after Esc has cut a woken turn short', async () => {
  const host = await connectedHost('claude');
  const terminal = await openTerminal(host);
  await terminal.type('Fix the webhook', firstRound(host));
  await becomesIdle(host, 'Submitted.');
  const neverAnswers = () => undefined;
  Object.assign(host.model, { turns: [], steps: [neverAnswers] });
  await sendBack(host, 'Retry on 502 too');
  await expect.poll(() => host.model.turns, PATIENTLY).toHaveLength(1);
  terminal.press('Escape');
  await terminal.shows('Interrupted');

  scriptRound(host, 'Resubmitted.');
  await host.run('tell', { slug: 'webhook', text: 'Retry on 503 too' }, { caller: 'panel' });
  await expectResubmitted(host, 'Retry on 503 too', 'Resubmitted.');
});
