import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { agentOf } from '../support/hooks';
import { userWithLedger } from '../support/user';
import { commitAll, copyFiles, filesIn, git, hasSamples, read, rewrite, samples, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { helper, start, times } from '../support/processes';

const ITEMS = '.claude/todo-ledger/items';
const OWNER = { caller: 'panel' };

async function parking() {
  const user = await userWithLedger();
  const park = (title, more, context) => user.run('parked.add', { title, kind: 'todo', ...more }, context);
  const titles = async (input) =>
    (await user.run('parked.list', input)).items
      .map(({ title, status }) => (status === 'open' ? title : `${title} (${status})`))
      .sort();
  return { ...user, park, titles };
}

it.skipIf(!hasSamples)(
  'loads the plugin’s items, keeps unknown fields, and leaves an unreadable file alone',
  async () => {
    const { run, folder } = await parking();
    copyFiles(join(samples, 'parked'), join(folder, ITEMS));
    write(folder, `${ITEMS}/broken.json`, '{"id": "broken"');
    const before = filesIn(join(folder, ITEMS));
    const [open, closed] = [
      await run('parked.list', { scope: 'all' }),
      await run('parked.list', { scope: 'all', closed: true }),
    ];
    expect([open.items.length, closed.items.length, open.unreadable]).toEqual([
      5,
      3,
      [expect.stringContaining('broken.json')],
    ]);

    await run('parked.update', { id: '20261108', note: 'Seen' });

    const name = '20261108-175906-d2b7.json';
    const after = filesIn(join(folder, ITEMS));
    const [was, is] = [before, after].map((files) => JSON.parse(files[name]));
    expect(after[name]).toBe(
      JSON.stringify(
        { ...was, updatedAt: is.updatedAt, notes: [...was.notes, { by: 'agent', text: 'Seen', at: is.updatedAt }] },
        null,
        2,
      ),
    );
    expect({ ...after, [name]: '' }).toEqual({ ...before, [name]: '' });
  },
);

it('makes one item of the same title, matches closely in Chinese too, and never swallows a person’s', async () => {
  const { park, titles } = await parking();
  await park('Add retry logic for failed webhooks');
  await park('给支付回调增加失败重试');

  expect((await park('Implement webhook retry logic', { body: 'Soon' })).item.notes[0].text).toBe(
    'Captured again (tool) as "Implement webhook retry logic": Soon',
  );
  expect([(await park('支付回调的失败重试机制')).isNew, (await park('给订单导出增加分页')).isNew]).toEqual([
    false,
    true,
  ]);
  expect([
    (await park('Implement webhook retry logic', {}, OWNER)).isNew,
    (await park('implement  WEBHOOK retry logic', {}, OWNER)).isNew,
  ]).toEqual([true, false]);
  expect(await titles()).toHaveLength(4);
});

it('gives a repository the items of its folders, worktrees and bare name', async () => {
  const { root, folder, park, titles, run } = await parking();
  commitAll(root);
  const worktree = join(tempFolder(), 'side');
  git(root, 'worktree', 'add', worktree);
  mkdirSync(join(root, 'src'));
  for (const [title, place] of Object.entries({ below: join(root, 'src'), beside: worktree, elsewhere: tempFolder() }))
    await park(title, { root: place });
  const { item } = await park('bare');
  rewrite(folder, `${ITEMS}/${item.id}.json`, (text) => text.replace(root, basename(root).toUpperCase()));

  expect(await titles()).toEqual(['bare', 'below', 'beside']);
  expect((await run('parked.rows', { repo: root }, OWNER)).rows).toHaveLength(3);
  expect((await run('search', { text: 'beside' })).hits).toMatchObject([{ kind: 'parked' }]);
});

it('lets the owner decide, promote and delete', async () => {
  const { park, run, attempt, titles } = await parking();
  const { id } = (await park('Drop Node 20', { kind: 'proposal', body: 'It is old' })).item;
  expect((await run('inbox')).proposals).toMatchObject([{ id }]);

  expect((await run('parked.decide', { id, decision: 'approve' }, OWNER)).item).toMatchObject({
    kind: 'todo',
    notes: [{ by: 'human', text: 'approved' }],
  });
  expect((await attempt('parked.delete', { id }, OWNER)).code).toBe('wrong-state');
  const { slug } = await run('parked.promote', { id }, OWNER);
  expect((await run('show', { slug })).body.goal).toMatch(/^It is old/);

  await run('parked.update', { id, status: 'dropped' });
  expect((await attempt('parked.delete', { id })).code).toBe('forbidden');
  await run('parked.delete', { id }, OWNER);
  expect(await titles({ closed: true })).toEqual([]);
});

it('loses none of the notes of 8 processes', async () => {
  const { park, env, folder } = await parking();
  const { id } = (await park('Shared')).item;
  const noting = (worker) =>
    JSON.stringify(times(15, (index) => ['parked', 'update', id, '--note', `${worker}-${index}`]));
  await Promise.all(
    times(8, (worker) => start(process.execPath, [helper('run-commands.cjs')], { env, input: noting(worker) }).done),
  );

  expect(new Set(JSON.parse(read(folder, `${ITEMS}/${id}.json`)).notes.map(({ text }) => text)).size).toBe(120);
});

describe('through hooks', () => {
  it('mirrors a whole list: rewording keeps an item, removing drops it, and subagents are ignored', async () => {
    const user = await parking();
    const agent = agentOf(user);
    const list = (todos, more) =>
      agent.after(
        'TodoWrite',
        { todos: Object.entries(todos).map(([content, status]) => ({ content, status })) },
        more,
      );

    await list({
      'Write tests for the parser module': 'in_progress',
      'Write tests for the lexer module': 'pending',
      'Add retries': 'pending',
      Old: 'completed',
    });
    await list({ 'Of a subagent': 'pending' }, { agent_id: 'sub' });
    expect(await user.titles()).toHaveLength(3);
    await list({ 'Write tests for the parser module': 'completed', 'Add retries with jitter': 'in_progress' });

    expect(await user.titles()).toEqual(['Add retries with jitter (in_progress)']);
    expect(await user.titles({ closed: true })).toEqual([
      'Write tests for the lexer module (dropped)',
      'Write tests for the parser module (done)',
    ]);
  });

  it('mirrors tasks made one at a time, even side by side', async () => {
    const user = await parking();
    const agent = agentOf(user);
    await Promise.all(
      ['One', 'Two', 'Three', 'Four'].map((subject, id) =>
        agent.after('TaskCreate', { subject }, { tool_response: { task: { id: `${id}` } } }),
      ),
    );
    await agent.stop();
    expect(await user.titles()).toHaveLength(4);

    await agent.after('TaskUpdate', { taskId: '0', subject: 'Renamed' });
    await agent.after('TaskUpdate', { taskId: '1', status: 'deleted' });
    await agent.after('TaskUpdate', { taskId: '2', status: 'completed' });
    expect([await user.titles(), await user.titles({ closed: true })]).toEqual([
      ['Four', 'Renamed'],
      ['Three (done)', 'Two (dropped)'],
    ]);
  });

  it('answers /todo and /todos, and hands a queued item to one turn', async () => {
    const user = await parking();
    const agent = agentOf(user);
    const [, id] = /^Parked (\S+): Buy milk$/.exec(await agent.prompt('/ledgerbar:todo add -d Buy milk'));
    expect(await agent.prompt('/todos')).toContain('(deferred, human, open) Buy milk');

    await user.run('parked.queue', { id }, OWNER);
    expect(await agentOf({ ...user, root: tempFolder() }, 'elsewhere').prompt()).not.toContain('Buy milk');
    expect(await agent.prompt()).toMatch(/^The owner queued[^]*Buy milk/);
    expect([await agent.prompt(), await user.titles()]).toEqual(['', ['Buy milk (in_progress)']]);
  });
});
