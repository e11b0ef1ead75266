import { describe, expect, it } from 'vitest';
import { groups } from '../../main/cli/commands';
import { read, write } from '../support/folders';
import { newLedger, SIGNED, taskOf, tempFolder, waitingPair } from '../support/ledger';
import { bin, ledgerbar, node, start } from '../support/processes';

it('takes a task from start to finish, with JSON for scripts', async () => {
  const root = tempFolder();
  const json = async (...args) => JSON.parse((await ledgerbar(tempFolder(), '--root', root, ...args, '--json')).stdout);
  await json('init');
  await json('add', 'a', 'Fix', 'the', 'form', '--subtasks', 'One', '--subtasks', '[x] Two', '--goal=Works');
  await json('note', '- starts like a flag', '--slug', 'a', '--state', 'Review');

  expect(await json('show', 'a')).toMatchObject({
    task: { title: 'Fix the form', state: 'review', subtasks: { done: 1, total: 2 } },
    body: { goal: 'Works', progress: [{ text: '- starts like a flag' }] },
  });
  expect((await json('inbox')).review).toContainEqual(
    expect.objectContaining({ root, slug: 'a', label: 'Fix the form' }),
  );
  expect(await json('accept', 'a')).toMatchObject({ ok: false, code: 'forbidden' });
});

it.each([
  [['lsit'], 2, 'Did you mean "list"?'],
  [['landing'], 2, 'Its commands are: landing ask, landing dismiss, landing remove-worktree.'],
  [['sample', '--help'], 2, 'Its commands are: sample add, sample remove.'],
  [['landing', 'aks'], 2, 'Did you mean "landing ask"?'],
  [['list', '--stauts', 'todo'], 2, 'Did you mean --state?'],
  [['status', 'p'], 2, 'state: is required'],
  [['status', 'p', 'done'], 2, 'state: must be todo, doing, blocked or review'],
  [['note', 'x', '--slug', '--json'], 2, '--slug needs a value'],
  [['show', 'p', 'c'], 2, 'Unexpected argument "c"'],
  [['show', 'parsre'], 1, 'Did you mean parser?'],
  [['complete', 'c', '--evidence', 'e', '--signoff', 's'], 1, 'still waits for p'],
])('refuses %j with exit code %i', async (args, code, message) => {
  const { root, run } = await waitingPair();
  await run('add', { slug: 'parser', title: 'Parser' });
  const result = await ledgerbar(root, ...args);
  expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringContaining(message)]);
});

describe('a lone dash', () => {
  async function piping() {
    const ledger = await newLedger();
    await ledger.run('add', { slug: 'a', title: 'A', goal: 'Kept' });
    const pipe = (input, ...args) => node([bin(), ...args], { cwd: ledger.root, input });
    return { pipe, shown: () => ledger.run('show', { slug: 'a' }) };
  }

  it('reads standard input for a flag, a list or a word', async () => {
    const { pipe, shown } = await piping();
    await pipe('\uFEFF退款 works\r\nin two lines\r\n', 'edit', 'a', '--goal', '-');
    await pipe('- [x] Two\n\nThree\n+ 3%\n', 'edit', 'a', '--subtasks', 'One', '--subtasks=-');
    await pipe('Piped\n', 'note', '-', '--slug', 'a');
    await pipe('Unread', 'note', 'this', '-', 'that', '--slug', 'a');

    expect((await shown()).body).toMatchObject({
      goal: '退款 works\nin two lines',
      subtasks: { items: [{ text: 'One' }, { text: 'Two', done: true }, { text: 'Three' }, { text: '+ 3%' }] },
      progress: [{ text: 'Piped' }, { text: 'this - that' }],
    });
  });

  it.each([
    ['goal and blocker', 'x', ['--blocker', '-']],
    ['which is empty', '\n', []],
    ['Standard input is over the limit', 'x'.repeat(5_000_000), []],
    ['not valid UTF-8', Buffer.from('\uFEFFx', 'utf16le'), []],
  ])('is refused with "%s"', async (message, input, more) => {
    const { pipe, shown } = await piping();
    expect((await pipe(input, 'edit', 'a', '--goal', '-', ...more)).stderr).toContain(message);
    expect((await shown()).body.goal).toBe('Kept');
  });
});

it('lists in its index exactly the commands that each group has', async () => {
  for (const { names, load } of groups) {
    expect([...new Set(Object.keys((await load()).commands).map((name) => name.split(' ')[0]))].sort()).toEqual(
      names.toSorted(),
    );
  }
});

describe('output', () => {
  it('is aligned, and coloured only when that is wanted', async () => {
    const { root } = await waitingPair();
    const list = async (env) =>
      (await node([bin(), 'list'], { cwd: root, env: { FORCE_COLOR: '', NO_COLOR: '', ...env } })).stdout;

    expect(await list()).toBe('todo     p  P\nblocked  c  C\n');
    expect(await list({ FORCE_COLOR: '1' })).toContain('\x1b[33mblocked\x1b[0m');
    expect(await list({ FORCE_COLOR: '1', NO_COLOR: '1' })).toBe(await list());
  });

  it('never passes on a control character', async () => {
    const { root, run } = await newLedger();
    const text = 'bell\x07 title\x1b]0;x csi\x9b2J flip\u202E';
    await run('add', { slug: 'a', title: text, status: 'review', goal: text });
    write(root, '_todo/tasks/\x1b[2J.md', '');

    for (const args of [
      ['list'],
      ['show', 'a'],
      ['search', 'bell'],
      ['inbox'],
      ['snapshot'],
      ['context', 'logs'],
      ['doctor'],
      ['show', 'a', '--json'],
      [text],
    ]) {
      const { stdout, stderr } = await ledgerbar(root, ...args);
      expect(stdout + stderr).toMatch(/\uFFFD|\\u001b/);
      expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202E]/u);
    }
  });
});

it('searches open and closed tasks and the log, in Chinese too', async () => {
  const { run } = await newLedger();
  await run('add', { slug: 'refund', title: '设计退款接口' });
  await run('add', { slug: 'old', title: 'Old' });
  await run('complete', { slug: 'old', ...SIGNED, evidence: 'ÉTÉ 退款已验证' });
  await run('note', { note: '明天讨论退款' });
  const found = async (text) => (await run('search', { text })).hits.map(({ kind, id }) => `${kind} ${id}`);

  expect(await found('退款')).toEqual(['task refund', 'closed old', 'log #5', 'log #2']);
  expect(await found('验证 été')).toEqual(['closed old']);
  expect(await found('where it stands')).toEqual([]);
});

it.skipIf(process.platform !== 'linux').each([
  ['y', undefined],
  ['n', 'review'],
])('at a terminal, accept shows the task and takes "%s" for an answer', async (answer, state) => {
  const ledger = await waitingPair();
  await ledger.run('status', { slug: 'p', state: 'review' });

  const command = `'${process.execPath}' '${bin()}' accept p Well done`;
  const { stdout } = await start('script', ['-qec', command, '/dev/null'], { cwd: ledger.root, input: `${answer}\n` })
    .done;

  expect([stdout, (await taskOf(ledger, 'p')).state]).toEqual([expect.stringContaining('Accept p?'), state]);
  if (!state) expect(read(ledger.root, '_todo/archived/p.md')).toMatch(/signed_via: "terminal"[^]*Sign-off: Well done/);
});
