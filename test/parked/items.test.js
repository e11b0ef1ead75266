import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { agentOf } from '../support/hooks';
import { commitAll, copyFiles, filesIn, git, hasSamples, read, rewrite, samples, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { helper, start, times } from '../support/processes';
import { ITEMS, OWNER, parking, pluginItem } from './support';
import { wordMessage } from '../../main/text/message';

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

it.each([
  ['as the plugin writes it', (text) => text],
  ['with a BOM, CRLF and a final newline', (text) => `\uFEFF${text}\n`.replaceAll('\n', '\r\n')],
])('adds a note to an item %s, and changes no other byte or file', async (_, saved) => {
  const { run, folder, titles } = await parking();
  const item = pluginItem('20260314-092653-5a9f', { sessionName: 'Billing', colour: { of: ['a', 'later plugin'] } });
  const fileOf = (fields) => saved(JSON.stringify(fields, null, 2));
  write(folder, `${ITEMS}/${item.id}.json`, fileOf(item));
  write(folder, `${ITEMS}/short.json`, fileOf(pluginItem('20260101-0800-0001', { status: 'done', title: 'Old' })));
  write(folder, `${ITEMS}/broken.json`, '{"id": "broken"');
  const before = filesIn(join(folder, ITEMS));
  expect([await titles({ scope: 'all' }), await titles({ scope: 'all', closed: true })]).toEqual([
    [item.title],
    ['Old (done)'],
  ]);
  expect((await run('parked.list')).unreadable).toEqual([expect.stringContaining('broken.json')]);

  const { updatedAt } = (await run('parked.update', { id: '20260314', note: 'Seen' })).item;

  const notes = [{ by: 'agent', text: 'Seen', at: updatedAt }];
  expect(filesIn(join(folder, ITEMS))).toEqual({
    ...before,
    [`${item.id}.json`]: fileOf({ ...item, updatedAt, notes }),
  });
});

it('lists every good item once, whatever lies beside them', async () => {
  const { run, attempt, folder, root, cli } = await parking();
  const itemText = (id, more) => JSON.stringify(pluginItem(id, { project: root, title: id, ...more }));
  const bad = {
    'a copy': itemText('good'),
    empty: '',
    null: 'null',
    list: '[]',
    epic: itemText('epic', { kind: 'epic' }),
    latin: Buffer.from([0xff, 0xfe]),
    deep: itemText('deep', { extra: 'HERE' }).replace('"HERE"', '['.repeat(20_000) + ']'.repeat(20_000)),
  };
  const odd = { body: ['Kept'], notes: [null, { by: { toString: 1 }, text: 'Hm' }], earlier: [null], beforeScan: 1 };
  for (const [name, text] of Object.entries({ ...bad, good: itemText('good'), odd: itemText('odd', odd) })) {
    write(folder, `${ITEMS}/${name}.json`, text);
  }
  mkdirSync(join(folder, ITEMS, 'folder.json'));

  const { rows, unreadable } = await run('parked.rows', {}, OWNER);
  expect(rows.map(({ id }) => id).sort()).toEqual(['good', 'odd']);
  expect(unreadable.map((fault) => wordMessage(fault).split('.json')[0]).sort()).toEqual(
    [...Object.keys(bad), 'folder'].sort(),
  );
  expect((await cli()).stdout).toMatch(/^good +todo/m);
  expect((await attempt('parked.show', { id: 'epic' })).message).toContain('"kind"');
  await run('parked.update', { id: 'odd', note: 'Seen' });
  expect((await cli('show', 'odd')).stdout).toMatch(/Kept[^]*- agent \(\): Hm/);
});

it('gives a repository the items of its folders, worktrees and bare name', async () => {
  const { root, folder, park, titles, run } = await parking();
  commitAll(root);
  const worktree = join(tempFolder(), 'side');
  git(root, 'worktree', 'add', worktree);
  mkdirSync(join(root, 'src'));
  for (const [title, place] of Object.entries({
    below: join(root, 'src'),
    beside: worktree,
    elsewhere: tempFolder(),
  })) {
    await park(title, { root: place });
  }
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

  await run('parked.update', { id, status: 'dropped' }, OWNER);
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
  it('mirrors a whole list: a step that is removed or reworded is dropped, and subagents are ignored', async () => {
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
      'Add retries (dropped)',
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
