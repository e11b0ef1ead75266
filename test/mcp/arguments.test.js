import { expect, it } from 'vitest';
import { callTool } from '../../main/mcp/tools';
import { filesIn, read, write } from '../support/folders';
import { userWithLedger } from '../support/user';

async function withTools() {
  const user = await userWithLedger();
  const context = { caller: 'agent', cwd: user.root, env: user.env, home: user.home, now: Date.now };
  async function call(name, input) {
    const { text, isError } = await callTool(name, input, context);
    return (isError ? 'ERROR ' : '') + text;
  }
  await user.run('add', { slug: 'p', title: 'P' });
  await user.run('add', { slug: 'q', title: 'Q' });
  await user.run('add', { slug: 'a', title: 'A', goal: 'Refunds work', criteria: ['Capped'], depends_on: ['p'] });
  return { ...user, call, shown: () => user.run('show', { slug: 'a' }) };
}

it('takes an empty value as not given, and erases only what is named in clear', async () => {
  const { call, shown } = await withTools();
  const filler = {
    root: '',
    goal: ' ',
    criteria: [],
    subtasks: ['', { text: '', done: false }],
    depends_on: '[]',
    files: null,
    clear: [],
  };

  expect(await call('todo_edit', { slug: 'a', ...filler })).toContain('ERROR Nothing to edit');
  expect(await call('todo_edit', { slug: 'a', ...filler, blocker: 'Keys' })).toContain(
    'blocker of a, which is blocked',
  );
  expect((await shown()).content).toMatch(/Refunds work[^]*Capped/);

  expect(await call('todo_edit', { slug: 'a', ...filler, clear: ['goal', 'dependsOn'] })).toContain('which is todo');
  expect((await shown()).body).toMatchObject({ goal: '', criteria: { items: [{ text: 'Capped' }] } });
});

it('does so for every kind of tool', async () => {
  const { call, root } = await withTools();
  write(root, '.workbuddy/memory/MEMORY.md', '## Notes\n\n- One\n');
  const [id] = /\d{8}-\S{11}/.exec(
    await call('park_item', { title: 'Later', kind: 'Deferred', body: 'Why', root: '' }),
  );
  await call('todo_write', { action: 'add', id: 1, title: 'Build', depends_on: 'design', status: '', category: '' });
  const memory = { root: '', target: 'project-memory', section: '', date: '', line: 0 };

  for (const [name, input] of [
    ['todo_add', { slug: 'b', title: 'B', depends_on: [], status: '', blocker_cause: '', language: '' }],
    ['todo_note', { note: 'Hello', slug: '', state: '' }],
    ['todo_context', { action: 'tasks', limit: 0, cursor: '', status: '', slug: '' }],
    ['update_item', { id, status: 'doing', body: '', title: '', kind: '', note: '' }],
    ['todo_write', { action: 'update', id: '1', title: 'Build it', dependsOn: [] }],
    ['memory_append', { ...memory, text: 'Two', expected_revision: '', operationId: '' }],
    ['memory_read', { ...memory, limit: '0' }],
  ]) {
    expect(await call(name, input), name).not.toMatch(/^ERROR/);
  }
  expect(read(root, '.workbuddy/memory/MEMORY.md')).toBe('## Notes\n\n- One\n- Two\n');
  expect(await call('get_item', { id })).toMatch(/in_progress[^]*Why/);
  expect(await call('todo_read', {})).toContain('"dependsOn":["design"]');

  await call('update_item', { id, clear: 'body' });
  await call('todo_write', { action: 'update', id: '1', clear: ['dependsOn'] });
  expect(await call('get_item', { id })).not.toContain('Why');
  expect(await call('todo_read', {})).toContain('"dependsOn":[]');
});

it.each([
  ['["One", "Two, or three"]', ['One', 'Two, or three']],
  ['One, then two', ['One, then two']],
  ['[x] One', ['One']],
  ['+ 15% for rush orders', ['+ 15% for rush orders']],
  ['404. Not found', ['404. Not found']],
  [
    [{ text: 'One', done: true }, { text: 'Two' }],
    ['One', 'Two'],
  ],
  ['- [ ] One\r\n\r\n* Two\n', ['One', 'Two']],
  ['1. One\n2. Two', ['One', 'Two']],
  [
    ['One', '', null, 2],
    ['One', '2'],
  ],
])('reads %j as a list', async (subtasks, texts) => {
  const { call, shown } = await withTools();
  await call('todo_edit', { slug: 'a', subtasks });
  expect((await shown()).body.subtasks.items.map(({ text }) => text)).toEqual(texts);
});

it('reads names in brackets, and keeps the brackets of a path', async () => {
  const { call, shown } = await withTools();
  await call('todo_edit', { slug: 'a', depends_on: '[p, q]', files: '[a.ts, b.ts]' });
  expect((await shown()).content).toContain('depends_on: ["p", "q"]');
  expect((await shown()).body.files).toEqual(['a.ts', 'b.ts']);
  await call('todo_edit', { slug: 'a', files: '[id]/a.ts, app/[slug]' });
  expect((await shown()).body.files).toEqual(['[id]/a.ts', 'app/[slug]']);
});

it.each(['open', 'All'])('lists the tasks in every state for the status "%s"', async (status) => {
  const { call } = await withTools();
  expect(await call('todo_list', { status })).toContain('[blocked] a');
  expect(JSON.parse(await call('todo_context', { action: 'tasks', status })).data.total).toBe(3);
});

it('reads other spellings of keys, states, numbers and switches', async () => {
  const { call, shown } = await withTools();
  await call('todo_edit', { slug: 'a', dependsOn: 'p,q', Files: 'src/a b.ts, src/c.ts' });
  expect((await shown()).content).toMatch(/depends_on: \["p", ?"q"\][^]*`src\/a b.ts`\n- `src\/c.ts`/);

  expect(await call('todo_status', { slug: 'p', status: 'In Progress', from: 'pending' })).toContain('p → doing');
  expect(JSON.parse(await call('todo_context', { action: 'Tasks', status: 'in_progress' })).data.total).toBe(1);
  expect(await call('todo_context', { action: 'tasks', limit: '1' })).toContain('"shown":1');
  expect(await call('todo_context', { action: 'task', slug: 'p', archive: 'False' })).toContain('"status":"ready"');
  expect(await call('todo_write', { action: 'ADD', title: 'Step', status: 'done' })).toContain('"status":"completed"');
});

it.each([
  ['todo_edit', { subtasks: 'One\nand its second line' }, 'subtasks: it is unclear'],
  ['todo_edit', { subtasks: '- One\n  - Below it' }, 'subtasks: it is unclear'],
  ['todo_edit', { criteria: "['One', 'Two']" }, 'criteria: it is unclear'],
  ['todo_edit', { files: 'a.ts,b.ts' }, 'files: it is unclear'],
  ['todo_edit', { goal: 'New', clear: ['goal'] }, 'goal: is both given and in clear'],
  ['todo_edit', { clear: ['slug'] }, 'clear: takes only goal'],
  ['todo_edit', { depends_on: ['p'], dependsOn: ['q'] }, 'depends_on: is given twice'],
  ['todo_status', { state: 'done' }, 'Finished work goes to "review"'],
  ['todo_status', { state: '' }, 'state: is required'],
])('%s refuses %j and changes nothing', async (name, input, message) => {
  const { call, root } = await withTools();
  const before = filesIn(root);
  expect(await call(name, { slug: 'a', ...input })).toContain(message);
  expect(filesIn(root)).toEqual(before);
});
