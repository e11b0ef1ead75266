import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { byteLength } from '../../main/text/text';
import { rewrite, write } from '../support/folders';
import { newLedger, SIGNED, tempFolder, waitingPair } from '../support/ledger';
import { todoContext } from '../support/processes';

const json = async (root, ...args) => {
  const { code, stdout } = await todoContext(root, ...args, '--json');
  return { code, ...JSON.parse(stdout) };
};

it('gives the original’s envelope', async () => {
  const { root } = await waitingPair();
  const envelope = await json(tempFolder(), '--cwd', join(root, '_todo'));

  expect(Object.keys(envelope)).toEqual(['code', 'status', 'action', 'root', 'revision', 'coverage', 'data', 'hint']);
  expect(envelope).toMatchObject({
    code: 0,
    status: 'ready',
    coverage: 'partial',
    revision: expect.stringMatching(/^\d+\.\d+\.\d+\.\d+$/),
  });
  expect(envelope.data).toMatchObject({
    dir: '_todo',
    tasks: { total: 2, todo: 1, blocked: 1 },
    blocked: ['c'],
    log: { total: 3 },
  });
  for (const args of [
    ['-a', 'LOG', '--id', '2'],
    ['log', '--ref=#2'],
  ]) {
    expect((await json(root, ...args)).data.text).toBe('todo_add p [todo] — P');
  }
});

it.each([
  [['task', '--slug', 'nope'], 0, 'absent'],
  [['checkpoint'], 0, 'absent'],
  [['task'], 2, 'invalid'],
  [['nonsense'], 2, 'invalid'],
  [['tasks', '--limit', '201'], 2, 'invalid'],
  [['overview', '--slug', 'p'], 2, 'invalid'],
  [['tasks', '--cursor', 'junk'], 2, 'invalid'],
])('%j exits %i as %s', async (args, code, status) => {
  expect(await json((await waitingPair()).root, ...args)).toMatchObject({ code, status });
});

it('exits 0 with no ledger, 2 with no envelope for an unknown flag, and 1 when files disagree (fault 36)', async () => {
  const { root } = await waitingPair();
  expect(await json(tempFolder())).toMatchObject({ code: 0, status: 'absent' });
  expect(await todoContext(root, '--nope')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('Usage'),
  });
  rmSync(join(root, '_todo/tasks/c.md'));
  expect(await json(root)).toMatchObject({ code: 1, status: 'inconsistent' });
});

it('prints bodies and sections as text (fault 37)', async () => {
  const { root, run } = await waitingPair();
  await run('edit', { slug: 'p', criteria: ['Fast'] });
  await run('note', { slug: 'p', note: 'Half way' });
  const text = async (...args) => (await todoContext(root, 'task', '--slug', 'p', ...args)).stdout;

  expect(await text()).toContain('## Goal');
  for (const section of ['progress', '进度']) expect(await text('--section', section)).toMatch(/\n- [\d-]+ Half way\n/);
  expect(await text('--section', 'acceptance')).toContain('- Fast');
});

it.each([[[]], [['true']], [['1']]])('takes --archive followed by %j (fault 38)', async (value) => {
  const { root, run } = await waitingPair();
  await run('complete', { slug: 'p', ...SIGNED });
  expect((await json(root, 'task', '--slug', 'p', '--archive', ...value)).data).toMatchObject({
    archived: true,
    body: expect.stringContaining('Close it'),
  });
});

it('pages, and never repeats a row (fault 39)', async () => {
  const { run } = await waitingPair();
  const page = (action, cursor) => run('context', { action, cursor, limit: 1 });
  const [tasks, logs] = [await page('tasks'), await page('logs')];
  expect(await page('tasks', tasks.cursor)).toMatchObject({ cursor: undefined, data: { tasks: [{ slug: 'c' }] } });

  await run('add', { slug: 'a', title: 'A' });
  expect((await page('tasks', tasks.cursor)).status).toBe('invalid');
  expect((await page('logs', logs.cursor)).data.entries).toMatchObject([{ ref: '#2' }]);
});

it('sees a task edited in place, and an empty section as empty (faults 40 and 41)', async () => {
  const { root, run } = await waitingPair();
  const before = await run('context', { action: 'tasks' });
  rewrite(root, '_todo/tasks/p.md', (text) => text.replace('(where it stands, with numbers)\n\n', ''));
  utimesSync(join(root, '_todo/tasks/p.md'), new Date(), new Date(Date.now() + 1000));

  const after = await run('context', { action: 'tasks' });
  expect([after.revision === before.revision, after.data.tasks[0].progress]).toEqual([false, '']);
});

it('bounds every action', async () => {
  const { root, run } = await newLedger();
  const long = '长'.repeat(50_000);
  for (let index = 0; index < 120; index++) {
    write(root, `_todo/tasks/t${index}.md`, `---\ntitle: ${long.slice(0, 2000)}\nstatus: doing\n---\n`);
  }
  await run('doctor', { fix: true });
  await run('note', { slug: 't0', note: long });
  await run('checkpoint', { summary: long });

  for (const action of ['overview', 'tasks', 'task', 'checkpoint', 'logs', 'log']) {
    const envelope = await run('context', { action, slug: 't0', ref: '#3' });
    expect([envelope.coverage, byteLength(JSON.stringify(envelope)) < 34_000], action).toEqual(['partial', true]);
  }
});

it('keeps a snapshot within its limit and its characters whole (faults 42 and 43)', async () => {
  const { run, context } = await waitingPair();
  const home = tempFolder();
  await run('note', { slug: 'p', state: 'doing', note: `${'x'.repeat(67)}${'😀'.repeat(200)}` });

  for (let limit = 290; limit < 310; limit++) {
    write(home, 'settings.json', JSON.stringify({ snapshotCharacters: limit }));
    const { snapshot } = await run('snapshot', {}, { ...context, home });
    expect([snapshot.length <= limit, snapshot.isWellFormed()]).toEqual([true, true]);
    expect(snapshot).toMatch(/truncated\]\nFull text on disk/);
  }
  expect((await run('snapshot')).snapshot.isWellFormed()).toBe(true);
});
