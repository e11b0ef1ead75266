import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { byteLength } from '../../main/text/text';
import { agentOf, OURS } from '../support/hooks';
import { userWithLedger } from '../support/user';
import { commitAll, filesIn, hasSamples, read, samples, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { bin, node, times } from '../support/processes';

describe('context', () => {
  it('comes at the start and after compaction, and otherwise only when something has changed', async () => {
    const user = await userWithLedger();
    const agent = agentOf(user);
    await user.run('add', { slug: 'a', title: 'Webhooks', status: 'doing' });

    expect(await agent.start()).toMatch(/never invent a sign-off[^]*\[doing\] a — Webhooks/);
    expect(await agent.prompt()).toBe('');
    for (let call = 0; call < 3; call++) await agent.edit();
    await agent.stop();
    expect(await agent.prompt()).toBe('');

    await user.run('plan.write', { action: 'add', title: 'Read the code' }, { session: 'one' });
    expect(await agent.prompt()).toBe('Your plan (todo_write):\n- [ ] Read the code (todo_1)');
    await user.run('status', { slug: 'a', state: 'blocked' });
    await agent.after(`${OURS}todo_status`, { slug: 'a' });
    await user.run('checkpoint', { slug: 'a', summary: 'Half way', next: 'Add jitter' });
    expect(await agent.prompt()).toMatch(/^Root:[^]*Add jitter/);
    expect(await agent.start('compact')).toMatch(/never invent[^]*Add jitter[^]*Read the code/);
  });

  it('is only the rules where there is no ledger, and makes none', async () => {
    const root = tempFolder();
    expect(await agentOf({ ...(await userWithLedger()), root }).start()).toMatch(/todo_init only if the user asks\.$/);
    expect(filesIn(root)).toEqual({});
  });

  it.each([
    ['claude', 10_000],
    ['codex', 9500],
  ])('fits the budget of %s in Chinese, feedback first and with some of each memory', async (host, budget) => {
    const user = await userWithLedger();
    const long = '很长的中文内容'.repeat(3000);
    const entries = (name) =>
      `# ${name}\n\n## 约定\n\n${times(400, (index) => `- ${name}第${index}条，要记住的内容。`).join('\n')}\n`;
    await user.run('add', { slug: 'a', title: '任务', status: 'review' });
    await user.run('send-back', { slug: 'a', text: long }, { caller: 'panel' });
    await user.run('checkpoint', { summary: long });
    write(user.root, '.workbuddy/memory/MEMORY.md', entries('项目'));
    write(user.root, '.workbuddy/memory/2026-01-01.md', '- 不应注入');
    write(user.folder, '.workbuddy/MEMORY.md', entries('用户'));
    write(user.folder, '.workbuddy/USER.md', entries('档案'));

    const text = await agentOf(user, 'one', host).start();

    expect([byteLength(text) <= budget, byteLength(text) > budget - 600, text.isWellFormed()]).toEqual([
      true,
      true,
      true,
    ]);
    expect(text).toMatch(
      /^These messages have not reached[^]*never invent[^]*Root:[^]*项目第0条[^]*Memory rules[^]*用户第0条[^]*档案第0条/,
    );
    expect(text.match(/内容。\n<\/memory>\nLeft out: \d+ entries in 约定/g)).toHaveLength(3);
    expect(text).toMatch(/distil it/);
    expect(text).not.toContain('不应注入');
  });
});

describe('accounting', () => {
  it('warns once at three writes, and counts only file edits as Behind', async () => {
    const user = await userWithLedger();
    const agent = agentOf(user);
    const stale = async () => (await user.run('inbox')).stale;
    // Outside git, the note below would end Behind.
    commitAll(user.root);
    write(user.root, 'code.ts', 'changed');
    await agent.prompt();

    await agent.after('Read', { file_path: 'a' });
    expect([await agent.after('Bash', { command: 'echo a > a' }), await agent.edit()]).toEqual(['', '']);
    expect(await agent.edit(join(user.folder, 'elsewhere.md'))).toContain('3 calls changed files');
    expect(await agent.edit()).toBe('');
    await agent.stop();
    expect(read(user.root, '_todo/context/log.md')).toContain(
      '[turn 1] 5 tools (4 write-class); no ledger update this turn',
    );
    expect(await stale()).toEqual([]);

    await agent.edit();
    expect(await stale()).toMatchObject([{ reason: 'behind', edits: 3 }]);
    await user.run('note', { note: 'Caught up' });
    // The edits are still uncommitted, and a note gives them no task.
    expect(await stale()).toMatchObject([{ reason: 'behind', edits: 3 }]);
    expect(await agent.edit()).toBe('');
  });

  it('logs a busy turn even after a last note, once, but never dirties a clean checkout', async () => {
    const user = await userWithLedger();
    const agent = agentOf(user);
    const turnLines = () => read(user.root, '_todo/context/log.md').match(/\[turn .*/g);
    async function busyTurn(last) {
      await agent.prompt();
      await Promise.all(times(4, () => agent.edit()));
      await last();
      for (let stop = 0; stop < 2; stop++) await agent.stop();
    }
    commitAll(user.root);

    await busyTurn(async () => {
      await user.run('note', { note: 'Done' });
      await agent.after(`${OURS}todo_note`, { note: 'Done' });
    });
    await busyTurn(() => commitAll(user.root));

    expect(turnLines()).toEqual([
      '[turn 1] 5 tools (4 write-class); ledger note only (1 write), state unchanged (claude)',
    ]);
  });
});

it('gives feedback to the session that started the task while it lives, even in mid-turn', async () => {
  const user = await userWithLedger();
  const [starter, other] = [agentOf(user, 'one'), agentOf(user, 'two')];
  for (const agent of [starter, other]) await agent.prompt();
  await user.run('add', { slug: 'a', title: 'A', status: 'review' });
  await starter.after('Bash', { command: 'ledgerbar add a A --status review' });
  await user.run('send-back', { slug: 'a', text: 'Use cents' }, { caller: 'panel' });

  expect([await other.edit(), await other.prompt()].join()).not.toContain("Owner's feedback");
  expect(await starter.after('Read', {})).toMatch(/^The owner \(from the panel\) sent a back[^]*Use cents/);
  const busy = agentOf(user, 'three');
  await busy.prompt();
  await user.run('claim', { slug: 'b', title: 'B' }, { session: 'three' });
  await busy.after(`${OURS}todo_start`, { slug: 'b' });
  await starter.send('SessionEnd');
  expect(await busy.prompt()).not.toContain('(Earlier)');
  expect(await other.prompt()).toMatch(/^\(Earlier\) The owner[^]*Use cents/);
});

it('keeps the latest prompt private, and deletes it when the session ends or expires', async () => {
  const user = await userWithLedger();
  const folder = join(user.home, 'sessions');
  const holding = (words) =>
    Object.entries(filesIn(user.home)).flatMap(([path, text]) => (text.includes(words) ? path : []));
  await agentOf(user, 'old').prompt('older words');
  for (const name of readdirSync(folder)) {
    utimesSync(join(folder, name), new Date(0), new Date(Date.now() - 13 * 3_600_000));
  }
  const agent = agentOf(user);
  await agent.start();
  await agent.prompt('private words');

  expect([holding('older words'), holding('private words')]).toEqual([[], ['sessions/one.prompt']]);
  if (process.platform !== 'win32') expect(statSync(join(folder, 'one.prompt')).mode & 0o777).toBe(0o600);
  await agent.send('SessionEnd');
  expect(holding('private words')).toEqual([]);
});

describe('a hook never breaks a turn', () => {
  it.each([
    '',
    'not json',
    'null',
    '{"hook_event_name":"PreToolUse","session_id":"../x","tool_name":"Edit","tool_input":7}',
  ])('given %j', async (input) => {
    expect(await node([bin(), 'hook', 'claude'], { input, env: (await userWithLedger()).env })).toMatchObject({
      code: 0,
      stdout: '',
    });
  });

  it('when its own state cannot be written', async () => {
    const user = await userWithLedger();
    write(user.folder, 'file', '');
    expect(
      await agentOf({ ...user, env: { ...user.env, LEDGERBAR_HOME: join(user.folder, 'file', 'x') } }).prompt(),
    ).toContain('Root:');
  });

  it.skipIf(!hasSamples).each([
    ['claude-code', 'claude'],
    ['codex', 'codex'],
    ['dsh', 'dsh'],
  ])('on input recorded from %s, and denies only the guarded calls', async (folder, host) => {
    const user = await userWithLedger();
    for (const [name, text] of Object.entries(filesIn(join(samples, 'hooks', folder)))) {
      const result = await node([bin(), 'hook', host], {
        input: text.replaceAll('/home/user/project', user.root),
        env: user.env,
        cwd: user.root,
      });
      expect([result.code, result.stderr, result.stdout.includes('"deny"')], name).toEqual([
        0,
        '',
        name.includes('guarded'),
      ]);
    }
  });
});
