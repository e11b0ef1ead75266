import { readFileSync, statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { respondTo } from '../../main/agents/respond';
import { sessionFile } from '../../main/agents/sessions/journal';
import { findHost } from '../../main/hosts/list';
import { write } from '../support/folders';
import { OURS } from '../support/hooks';
import { tempFolder } from '../support/ledger';
import { bin, node, start } from '../support/processes';
import { runningApp } from '../support/running-app';
import { userWithLedger } from '../support/user';

const SLOWLY = { timeout: 20_000 };
const bash = (command, more) => ({ tool_name: 'Bash', tool_input: { command }, ...more });

/** A session of Claude Code in mid-turn, served in this process. */
async function working(user, { id = 'one', cwd = user.root, env, hostPid = process.pid } = {}) {
  const { hooks } = findHost('claude');
  const runtime = { cwd, env: { ...user.env, ...env }, home: user.home, now: Date.now, hostPid };
  function send(name, fields) {
    const { event } = hooks.decode({ hook_event_name: name, ...fields });
    return respondTo(event, { id, host: { ...hooks, id: 'claude' } }, runtime);
  }
  await send('SessionStart');
  await send('UserPromptSubmit', { prompt: 'Go on' });
  return send;
}

const inbox = async (user) => (await user.run('inbox', {})).agents;
const statuses = async (user) => (await user.run('agents', {})).agents.map(({ status }) => status);
const report = (user, status) =>
  write(user.folder, `.claude/sessions/${process.pid}.json`, JSON.stringify({ sessionId: 'one', status }));

function permissionHook(user, fields, { host = 'claude', env } = {}) {
  const input = JSON.stringify({ session_id: 'one', cwd: user.root, hook_event_name: 'PermissionRequest', ...fields });
  return start(process.execPath, [bin(), 'hook', host], { input, env: { ...user.env, ...env } });
}

async function held(user, app, fields = bash('npm publish')) {
  const hook = permissionHook(user, fields);
  onTestFinished(() => void hook.child.kill());
  await expect.poll(() => app.agent()?.waiting?.requestId, SLOWLY).toBeDefined();
  return hook;
}

test('each subagent’s request waits until its own call ends, in a folder with no ledger', async () => {
  const user = await userWithLedger();
  const send = await working(user, { cwd: tempFolder() });
  const edit = {
    tool_name: 'Edit',
    tool_input: { file_path: 'a.ts', old_string: 'x', new_string: 'y' },
    agent_id: 'b',
  };
  await send('PermissionRequest', bash('npm publish', { agent_id: 'a' }));
  await send('PermissionRequest', edit);
  await send('PostToolUse', bash('npm publish'));
  await send('PostToolUse', { tool_name: 'Read', tool_input: { file_path: 'b.ts' }, agent_id: 'a' });
  expect(await inbox(user)).toMatchObject([
    { host: 'claude', reason: 'permission', text: 'npm publish' },
    { text: 'a.ts', detail: '- x\n+ y' },
  ]);
  await send('PostToolUse', edit);
  expect(await inbox(user)).toMatchObject([{ text: 'npm publish' }]);
});

test('a closing question waits until the next prompt, but not after a submission or in a headless run', async () => {
  const user = await userWithLedger();
  const asks = { last_assistant_message: 'Shall I merge it?' };
  const send = await working(user);
  await send('PostToolUse', { tool_name: `${OURS}todo_submit`, tool_input: { slug: 'a' } });
  await send('Stop', asks);
  const headless = await working(user, { id: 'two', env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } });
  await headless('Stop', asks);
  expect(await inbox(user)).toEqual([]);

  await send('UserPromptSubmit', { prompt: 'More' });
  await send('Stop', asks);
  expect(await inbox(user)).toMatchObject([{ reason: 'question', text: 'Shall I merge it?' }]);
  await send('UserPromptSubmit', { prompt: 'Yes' });
  expect(await inbox(user)).toEqual([]);
});

test('a question on a task is in the Inbox once, and its agent is listed with all that tells it apart', async () => {
  const user = await userWithLedger();
  const send = await working(user);
  const asAgent = { session: 'one', cwd: user.root };
  await user.run('claim', { slug: 'tax', title: 'Tax rates' }, asAgent);
  await user.run('ask', { slug: 'tax', question: 'Which table?', options: ['2027'] }, asAgent);
  await send('PostToolUse', {
    tool_name: 'TodoWrite',
    tool_input: { todos: [{ content: 'Round', status: 'pending' }] },
  });
  await send('PostToolUse', { tool_name: `${OURS}todo_ask`, tool_input: { slug: 'tax' } });
  await send('Stop', { last_assistant_message: 'I have asked.\x1b[2J Which table?' });
  expect(await user.run('inbox', {})).toMatchObject({ agents: [], blocked: [{ slug: 'tax' }] });
  expect((await user.run('agents', {})).agents).toMatchObject([
    { id: 'one', host: 'claude', root: user.root, status: 'waiting', task: 'tax', waiting: { options: ['2027'] } },
  ]);
  const { stdout } = await node([bin(), 'agents'], { env: user.env });
  expect(stdout).toMatch(/^waiting .*Claude Code.*\n.*tax {2}Tax rates\n.*Which table\?\n.*0\/1 Round\n.*I have asked/);
  expect(stdout).not.toContain('\x1b[2J');
  await user.run('answer', { slug: 'tax', text: '2027' });
  expect(await statuses(user)).toEqual(['idle']);
});

test('a failed turn waits until it is dismissed', async () => {
  const user = await userWithLedger();
  const send = await working(user);
  await send('StopFailure', { error: 'rate_limit', last_assistant_message: 'Limit reached' });
  expect((await node([bin(), 'inbox'], { env: user.env })).stdout).toMatch(/Waiting for you[^]*error {2}Limit reached/);
  await user.run('agent.dismiss', { id: 'one' }, { caller: 'panel' });
  expect(await statuses(user)).toEqual(['idle']);
});

test('the app follows the host’s own report of an answer and of Esc', async () => {
  const user = await userWithLedger();
  report(user, 'waiting');
  const send = await working(user);
  await send('PermissionRequest', bash('npm test'));
  const app = await runningApp(user);
  expect(app.agent().status).toBe('waiting');
  report(user, 'busy');
  await expect.poll(() => app.agent().status, SLOWLY).toBe('working');
  report(user, 'idle');
  await expect.poll(() => app.agent().status, SLOWLY).toBe('idle');
});

test('the end of a second copy leaves the open session as it was, and its own end forgets its commands', async () => {
  const user = await userWithLedger();
  const first = await working(user);
  await first('PermissionRequest', bash('deploy --token secret'));
  const second = await working(user, { hostPid: process.ppid });
  await second('SessionEnd');
  expect(await statuses(user)).toEqual(['waiting']);
  const file = sessionFile(user.home, 'one', 'jsonl');
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
  await first('SessionEnd');
  expect(await statuses(user)).toEqual([]);
  expect(readFileSync(file, 'utf8')).not.toContain('secret');
});

test('only the panel can answer a request, and its answer serves that request alone', async () => {
  const user = await userWithLedger();
  await working(user);
  const app = await runningApp(user);
  const hook = await held(user, app);
  const { requestId } = app.agent().waiting;
  expect(await app.permit(true, requestId, 'agent')).toMatchObject({ code: 'forbidden' });
  expect(await app.permit(true, '../other')).toMatchObject({ code: 'changed' });
  await app.permit(true);
  expect(JSON.parse((await hook.done).stdout).hookSpecificOutput.decision).toEqual({ behavior: 'allow' });
  await expect.poll(() => app.agent().status, SLOWLY).toBe('working');

  const again = await held(user, app);
  expect(await app.permit(true, requestId)).toMatchObject({ code: 'changed' });
  await app.permit(false);
  expect(JSON.parse((await again.done).stdout).hookSpecificOutput.decision.behavior).toBe('deny');
});

test.for([
  ['the app quits', ({ app }) => app.stop()],
  ['the session ends', ({ send }) => send('SessionEnd')],
  ['the call ends', ({ send }) => send('PostToolUse', bash('npm publish'))],
  ['the host has no dialog open', ({ user }) => report(user, 'busy')],
  ['the host ends it', ({ hook }) => hook.child.kill()],
])('the hook leaves and grants nothing when %s', async ([, happen]) => {
  const user = await userWithLedger();
  const send = await working(user);
  const app = await runningApp(user);
  const hook = await held(user, app);
  await happen({ user, send, app, hook });
  expect((await hook.done).stdout).toBe('');
});

test('the hook does not stay where the panel could not answer', async () => {
  const user = await userWithLedger();
  await working(user);
  const replyTo = async (...given) => (await permissionHook(user, ...given).done).stdout;
  expect(await replyTo(bash('no app runs'))).toBe('');
  await runningApp(user);
  expect(await replyTo(bash('headless'), { env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } })).toBe('');
  expect(await replyTo(bash('Codex holds its dialog back'), { host: 'codex' })).toBe('');
  expect(await replyTo(bash('x'.repeat(30_000)))).toBe('');
  expect((await inbox(user)).at(-1)).toMatchObject({ isCut: true, text: 'x'.repeat(20_000), requestId: undefined });
});

test('a prompt that was left overnight still waits in the morning', async () => {
  const user = await userWithLedger();
  const send = await working(user);
  await send('PermissionRequest', bash('npm publish'));
  const { agents } = await user.run('inbox', {}, { now: () => Date.now() + 14 * 3_600_000 });
  expect(agents).toMatchObject([{ reason: 'permission', text: 'npm publish' }]);
});
