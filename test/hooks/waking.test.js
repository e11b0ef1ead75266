import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { waiterPid } from '../../main/agents/sessions/waiter';
import { canWake } from '../../main/hosts/can-wake';
import { RESUME_TEXT, WAKE_TEXT } from '../../main/hosts/protocol/wake-text';
import { claimWakeUp } from '../../main/hosts/wake-up';
import { read } from '../support/folders';
import { agentOf } from '../support/hooks';
import { tempFolder } from '../support/ledger';
import { bin, start } from '../support/processes';
import { recordingCodex } from '../support/programs';
import { sessionOf } from '../support/sessions';
import { userWithLedger } from '../support/user';

const PATIENTLY = { timeout: 30_000 };
const HOUR_MS = 3_600_000;
const START = { kind: 'session-start', isAfterCompaction: false };
const PROMPT = { kind: 'prompt', text: 'Go on', isFromOwner: true };

async function idleSession(host, env) {
  const user = await userWithLedger();
  const send = sessionOf({ ...user, env: { ...user.env, ...env } }, 'one', {
    id: host,
    folderVariables: ['CODEX_HOME'],
  });
  await send(START);
  const reply = (context) => user.run('agent.reply', { id: 'one', text: '$(rm x)' }, { caller: 'panel', ...context });
  return { ...user, send, reply };
}

it('never takes its own text for the owner’s prompt', async () => {
  const user = await userWithLedger();
  const agent = agentOf(user, 'one', 'codex');
  for (const prompt of ['Fix it', WAKE_TEXT, RESUME_TEXT]) await agent.prompt(prompt);
  expect(read(user.home, 'sessions/one.prompt')).toBe('Fix it');
  await agent.prompt(`${WAKE_TEXT}\nClose it`);
  expect(read(user.home, 'sessions/one.prompt')).toBe('\nClose it');
});

it('wakes a session once for a message, and not while it is busy', async () => {
  const { home, send, reply } = await idleSession('claude');
  const isWoken = (hours) => claimWakeUp(home, 'one', Date.now() + hours * HOUR_MS) !== undefined;
  expect(isWoken(0)).toBe(false);
  await send(PROMPT);
  await reply();
  expect(isWoken(0)).toBe(false);
  await send({ kind: 'turn-cut-short' });
  expect([isWoken(0), isWoken(1)]).toEqual([true, false]);
  await reply();
  expect([isWoken(-1), isWoken(1), isWoken(2)]).toEqual([false, true, false]);
});

describe.skipIf(process.platform === 'win32')('Codex', () => {
  const queued = ['queue', '--thread=one', '--message', WAKE_TEXT];

  it('is woken with its session’s own PATH and folder, even on the next day', async () => {
    const tools = tempFolder();
    const runs = recordingCodex(tools);
    const { reply, folder } = await idleSession('codex', { PATH: tools, CODEX_HOME: join(tools, 'work') });
    await reply({ now: () => Date.now() + 20 * HOUR_MS });
    expect(runs()).toEqual([[folder, join(tools, 'work'), ...queued]]);
  });

  it('is not given the sender’s folder, and is tried again after a failure', async () => {
    const tools = tempFolder();
    const runs = recordingCodex(tools, 'exit 1');
    const { reply, folder, env, send } = await idleSession('codex', { PATH: tools });
    await reply({ env: { ...env, CODEX_HOME: join(tools, 'other') } });
    expect(runs()).toEqual([[folder, '', ...queued]]);
    await reply();
    await send({ kind: 'session-end' });
    await reply();
    expect(runs()).toHaveLength(2);
  });

  it('is woken for a message that its turn ended without', async () => {
    const tools = tempFolder();
    const runs = recordingCodex(tools);
    const session = await idleSession('codex', { PATH: tools });
    await session.send(PROMPT);
    await session.reply();
    expect(runs()).toEqual([]);
    await agentOf(session, 'one', 'codex').send('Interrupt');
    expect(runs()).toHaveLength(1);
  });
});

describe('Claude Code’s waiter', () => {
  function startWaiter({ env }, variables) {
    const attended = { CLAUDE_CODE_SESSION_ATTENDED: '1', CLAUDE_PID: String(process.pid) };
    const options = { input: '{"session_id":"one"}', env: { ...env, ...attended, ...variables } };
    const waiter = start(process.execPath, [bin(), 'hook', 'wait-claude'], options);
    onTestFinished(() => void waiter.child.kill());
    return waiter;
  }

  async function waiting(session, variables) {
    const waiter = startWaiter(session, variables);
    await expect.poll(() => waiterPid(session.home, 'one'), PATIENTLY).toBe(waiter.child.pid);
    return waiter;
  }

  it('takes over from an older one, and exits with the pointer and none of the owner’s words', async () => {
    const session = await idleSession('claude');
    const older = await waiting(session);
    const newer = await waiting(session);
    expect((await older.done).code).toBe(0);
    expect(canWake(session.home, { id: 'one', host: 'claude' })).toBe(true);
    await session.reply();
    expect(await newer.done).toEqual({ code: 2, stdout: '', stderr: WAKE_TEXT });
    expect(canWake(session.home, { id: 'one', host: 'claude' })).toBe(false);
  });

  it('leaves when its session ends, or its host is killed', async () => {
    const session = await idleSession('claude');
    const host = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const orphan = await waiting(session, { CLAUDE_PID: String(host.pid) });
    host.kill('SIGKILL');
    expect((await orphan.done).code).toBe(0);
    const waiter = await waiting(session);
    await session.send({ kind: 'session-end' });
    expect((await waiter.done).code).toBe(0);
  });

  it.each(['0', undefined])('does not wait in a run whose attendance is %s', async (CLAUDE_CODE_SESSION_ATTENDED) => {
    const session = await idleSession('claude');
    await session.reply();
    expect((await startWaiter(session, { CLAUDE_CODE_SESSION_ATTENDED }).done).code).toBe(0);
  });
});
