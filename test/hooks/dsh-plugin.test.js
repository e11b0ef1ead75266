import { expect, it, onTestFinished, vi } from 'vitest';
import { readSession, sessionFile } from '../../main/agents/sessions/journal';
import { hasWaiter } from '../../main/agents/sessions/waiter';
import { WAKE_TEXT } from '../../main/hosts/protocol/wake-text';
import { apply } from '../../resources/plugins/dsh/ledgerbar.mjs';
import { read } from '../support/folders';
import { bin } from '../support/processes';
import { userWithLedger } from '../support/user';

const PATIENTLY = { timeout: 30_000 };
const content = (text) => [{ type: 'text', text }];
const EVENTS = [{ type: 'assistant/message', data: { message: { content: content('All done.') } } }];

/** The plugin and the built hook, in a stand-in for DSH whose session has these members. */
async function pluginWith(members = { events: EVENTS }) {
  const user = await userWithLedger();
  for (const [name, value] of Object.entries(user.env)) vi.stubEnv(name, value);
  const listeners = {};
  const warnings = [];
  const ctx = {
    on: (event, listener) => Object.assign(listeners, { [event]: listener }),
    logger: { warn: (text) => warnings.push(text) },
    tools: { register() {} },
    systemPrompt: { variable() {}, section() {} },
  };
  await apply(ctx, { command: process.execPath, args: [bin(), 'hook', 'dsh'] });
  const agent = { session: { header: { id: 'one', cwd: user.root }, ...members }, followup: vi.fn(), steer: vi.fn() };
  const emit = (event, fields) => listeners[event]({ agent, ...fields });
  const session = () => readSession(sessionFile(user.home, 'one', 'jsonl'));
  onTestFinished(async () => {
    await emit('agent/disposed');
    await expect.poll(() => session().status, PATIENTLY).toBe('ended');
    await expect.poll(() => hasWaiter(user.home, 'one'), PATIENTLY).toBe(false);
    vi.unstubAllEnvs();
  });

  /** Gives the agent a message, and resolves to the section of the step that follows. */
  async function takeStep(message = { content: content('Fix it'), source: { kind: 'user' } }) {
    await emit('agent/inbox/claimed', { message });
    return (await listeners['system-prompt/assemble']({}, { agent }, () => ({}))).variables.ledgerbar;
  }
  const reply = (text) => user.run('agent.reply', { id: 'one', text }, { caller: 'panel' });
  return { ...user, agent, listeners, warnings, emit, session, takeStep, reply };
}

it.each([
  ['events', { events: EVENTS }],
  ['snapshotEvents', { snapshotEvents: () => EVENTS }],
])('ends a turn in a DSH whose session has %s', async (_name, members) => {
  const { takeStep, emit, session } = await pluginWith(members);
  await takeStep();
  await emit('agent/turn-stopping');
  expect(session()).toMatchObject({ status: 'idle', lastWords: 'All done.' });
});

it('fails no turn when DSH has changed', async () => {
  const { takeStep, emit, session, listeners, warnings } = await pluginWith({});
  await takeStep();
  await emit('agent/turn-stopping');
  expect(session().status).toBe('idle');
  expect(warnings).toHaveLength(1);
  const changed = { agent: {} };
  const next = () => 'went on';
  for (const event of ['tools/pre-execute', 'approval/request']) {
    expect(await listeners[event](changed, next)).toBe('went on');
  }
  for (const event of ['tools/post-execute', 'system-prompt/assemble']) {
    expect(await listeners[event](changed, changed, next)).toBe('went on');
  }
  for (const event of Object.keys(listeners).filter((name) => name.startsWith('agent/'))) {
    await listeners[event](changed);
  }
});

it('reports a cancelled turn, a failed one, and what an approval is for', async () => {
  const { takeStep, emit, session, listeners, agent } = await pluginWith();
  await takeStep();
  await listeners['tools/pre-execute']({ agent, callId: 'c', name: 'bash', arguments: { command: 'ls' } }, () => {});
  await listeners['approval/request']({ agent, callId: 'c', toolName: 'bash' }, () => {});
  expect(session().waits).toMatchObject([{ reason: 'permission', text: 'ls' }]);
  await emit('agent/status', { status: 'idle' });
  expect(session()).toMatchObject({ status: 'idle', waits: [] });
  await takeStep();
  await emit('agent/error', { error: new Error('Out of credit') });
  await emit('agent/status', { status: 'idle' });
  expect(session().waits).toMatchObject([{ reason: 'error', text: 'Out of credit' }]);
});

it('keeps a turn from ending for a message, and wakes an idle agent for the next', async () => {
  const { takeStep, emit, agent, reply, home } = await pluginWith();
  await takeStep();
  await reply('Use jitter');
  await emit('agent/turn-stopping');
  expect(agent.steer.mock.calls).toMatchObject([[{ source: { kind: 'plugin' } }]]);
  expect(await takeStep(agent.steer.mock.calls[0][0])).toContain('Use jitter');
  await emit('agent/turn-stopping');
  await emit('agent/status', { status: 'idle' });

  await reply('Retry on 503');
  await expect
    .poll(() => agent.followup.mock.calls, PATIENTLY)
    .toMatchObject([[{ content: content(WAKE_TEXT), source: { kind: 'plugin' } }]]);
  expect(await takeStep(agent.followup.mock.calls[0][0])).toContain('Retry on 503');
  expect(read(home, 'sessions/one.prompt')).toBe('Fix it');
});

it('wakes a resumed session for the message that waited', async () => {
  const { takeStep, emit, agent, reply } = await pluginWith();
  await takeStep();
  await reply('Retry on 503');
  await emit('agent/session-start', { source: 'resume' });
  await expect.poll(() => agent.followup.mock.calls, PATIENTLY).toHaveLength(1);
  expect(await takeStep(agent.followup.mock.calls[0][0])).toContain('Retry on 503');
});
