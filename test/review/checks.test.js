import { appendFileSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { answerHook } from '../../main/hooks/answer';
import { checksOf } from '../../main/review/checks/of-task';
import { DAY_MS, HOUR_MS } from '../../main/text/format';
import { write } from '../support/folders';
import { userWithLedger } from '../support/user';

/** A ledger with two tasks, and a clock that moves at every reading. */
async function project() {
  const user = await userWithLedger();
  const { root, home, env } = user;
  const clock = { time: Date.now() };
  const now = () => ++clock.time;
  const transcript = join(user.folder, 'transcript.jsonl');
  for (const slug of ['refund', 'tax']) await user.run('add', { slug, title: slug });

  async function agent(id = 'one', host = 'claude') {
    const own = { context: { cwd: root, home, env, now, caller: 'agent' }, parentPid: process.pid };
    const send = (event, fields) => answerHook(host, { session_id: id, hook_event_name: event, ...fields }, own);
    await send('SessionStart', { transcript_path: transcript });
    const bash = (command) => ({ tool_name: 'Bash', tool_use_id: `call-${now()}`, tool_input: { command } });
    async function run(command, ending, event = 'PostToolUse') {
      const call = bash(command);
      await send('PreToolUse', call);
      await send(event, { ...call, ...ending });
      return call.tool_use_id;
    }
    return {
      send,
      bash,
      run,
      fail: (command, more) => run(command, { error: 'Exit code 1\nBoom', ...more }, 'PostToolUseFailure'),
      edit: (path = 'a.ts') => send('PostToolUse', { tool_name: 'Edit', tool_input: { file_path: path } }),
      async move(slug, state = 'doing') {
        await user.run('status', { slug, state }, { session: id, cwd: root });
        await send('PostToolUse', { tool_name: 'mcp__ledgerbar__todo_status', tool_input: { slug, state } });
      },
    };
  }
  const checks = (slug = 'refund', files = []) => checksOf({ home, root, slug, session: 'one', now: now() }, files);
  const outcomes = (slug) => checks(slug).map(({ command, outcome }) => `${command}: ${outcome}`);
  return { ...user, clock, transcript, agent, checks, outcomes };
}

async function atWork(host) {
  const user = await project();
  const one = await user.agent('one', host);
  await one.move('refund');
  return { ...user, one };
}

it('takes Claude Code’s word only for a command that ran to its end', async () => {
  const { one, outcomes } = await atWork();
  await one.run('tsc');
  await one.fail('npm test', { agent_id: 'helper' });
  await one.run('pytest | tail -1');
  await one.run('make', { tool_response: { backgroundTaskId: 'b1' } });
  await one.fail('mypy', { is_interrupt: true });
  await one.run('jest && grep a b', { tool_response: { returnCodeInterpretation: 'No matches found' } });
  await one.send('PreToolUse', one.bash('eslint denied'));
  expect(outcomes()).toEqual([
    'tsc: passed',
    'npm test: failed',
    'pytest | tail -1: unknown',
    'make: unknown',
    'mypy: unknown',
    'jest && grep a b: unknown',
  ]);
});

it('reads Codex’s exit code from its transcript, also when that comes late', async () => {
  const { one, outcomes, transcript } = await atWork('codex');
  const id = await one.run('npm test', { tool_response: 'Exit code 0' });
  expect(outcomes()).toEqual(['npm test: unknown']);
  writeFileSync(transcript, `${JSON.stringify({ payload: { item: { id, exit_code: 3 } } })}\n`);
  await one.run('ls');
  expect(outcomes()).toEqual(['npm test: failed']);
});

it('takes the exit code that the DSH plugin passes on', async () => {
  const { one, outcomes } = await atWork('dsh');
  await one.run('tsc', { tool_response: { exit_code: 0 } });
  await one.run('npm test', { tool_response: { exit_code: 1 } });
  await one.run('make', { tool_response: { exit_code: null } });
  expect(outcomes()).toEqual(['tsc: passed', 'npm test: failed', 'make: unknown']);
});

it('keeps the latest run of each, and lets no pipe cover up a failure', async () => {
  const { one, outcomes } = await atWork();
  await one.fail('tsc && npm test');
  await one.run('npm test || true');
  await one.run('tsc');
  expect(outcomes()).toEqual(['tsc && npm test: failed', 'npm test || true: unknown', 'tsc: passed']);
  await one.run('npm test');
  expect(outcomes()).toEqual(['tsc: passed', 'npm test: passed']);
});

it('says whether edits followed', async () => {
  const { one, checks, root, folder, clock } = await atWork();
  const edited = (files) => checks('refund', files).map(({ editedSince }) => editedSince);
  await one.edit();
  await one.run('tsc');
  await one.edit(join(folder, 'notes.txt'));
  expect(edited()).toEqual([false]);
  await one.run('sed -i s/a/b/ a.ts && npm test');
  expect(edited()).toEqual([true, false]);

  write(root, 'a.ts', 'By hand');
  utimesSync(join(root, 'a.ts'), new Date(), new Date(clock.time + 1000));
  expect(edited([join(root, 'a.ts')])).toEqual([true, true]);

  await one.run('make && sed -i s/a/b/ a.ts');
  const call = one.bash('mypy');
  await one.send('PreToolUse', call);
  await one.edit();
  await one.send('PostToolUse', call);
  expect(edited().slice(2)).toEqual([true, true]);
  await one.run('jest && sed -i s/a/b/ a.ts');
  expect(edited().at(-1)).toBe(true);
});

it('gives each task its own session’s checks, and those run just before it was taken up', async () => {
  const { agent, outcomes, clock } = await project();
  const one = await agent();
  const two = await agent('two');
  await one.fail('make');
  clock.time += 2 * HOUR_MS;
  await one.run('tsc');
  // It may go straight to review, which is pinned before any hook has seen it move.
  expect(outcomes()).toEqual(['tsc: passed']);
  await one.move('refund');
  await two.move('tax');
  await two.fail('pytest');
  await one.run('npm test');
  await one.move('refund', 'review');
  await one.fail('eslint .');
  expect(outcomes()).toEqual(['tsc: passed', 'npm test: passed', 'eslint .: failed']);
  expect(outcomes('tax')).toEqual(['pytest: failed']);
});

it('keeps its record private, survives a torn line, and forgets after five weeks', async () => {
  const { one, home, clock, agent, outcomes } = await atWork();
  const folder = join(home, 'checks');
  const file = join(folder, readdirSync(folder)[0]);
  appendFileSync(file, '\n{"kind":"ra');
  await one.run('tsc');
  expect(outcomes()).toEqual(['tsc: passed']);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
  clock.time += 36 * DAY_MS;
  await agent('two');
  expect(readdirSync(folder)).toEqual([]);
});

it('lets the agent carry on when nothing can be recorded', async () => {
  const { agent, home, outcomes } = await project();
  write(home, 'checks', 'In the way');
  const one = await agent();
  await one.move('refund');
  await one.run('tsc');
  expect(outcomes()).toEqual([]);
});
