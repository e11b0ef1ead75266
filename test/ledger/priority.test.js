import { expect, it } from 'vitest';
import { trayMenu } from '../../main/desktop/tray/menu';
import { parseHead, usualHead } from '../../main/ledger/format/head';
import { inboxOf } from '../../main/workspace/queries/inbox';
import { topRows } from '../../main/workspace/queries/row-pages';
import { read, write } from '../support/folders';
import { newLedger, taskOf } from '../support/ledger';
import { HOUR, newWorkspace, watching } from '../support/workspace';

const fileWith = (line, title = 'A') => `---\ntitle: "${title}"\nstatus: "todo"\n${line}\n---\n\npriority: "low"\n`;
const slugsOf = (rows) => rows.map(({ slug }) => slug);

it.each([
  ['priority: "high"', 'high'],
  ['priority: High', 'high'],
  ["Priority:  'URGENT' # the launch", 'urgent'],
  ['priority: critical', 'urgent'],
  ['priority：低', 'low'],
  ['priority: "low"\npriority: high', 'high'],
  ['priority: "soonish"', 'normal'],
  ['priority_note: "high"', 'normal'],
])('reads %j as %s, in a list and alone', async (line, priority) => {
  const ledger = await newLedger();
  write(ledger.root, '_todo/tasks/a.md', fileWith(line));
  write(ledger.root, '_todo/tasks/b.md', `\uFEFF${fileWith(line).replaceAll('\n', '\r\n')}`);
  expect((await ledger.run('list')).tasks).toMatchObject([{ priority }, { priority }]);
  expect((await taskOf(ledger, 'a')).priority).toBe(priority);
});

it('has doctor name a word that is no priority, without failing the ledger', async () => {
  const ledger = await newLedger();
  write(ledger.root, '_todo/tasks/a.md', fileWith('priority: P1'));
  write(ledger.root, '_todo/tasks/b.md', fileWith('priority: Medium'));
  write(ledger.root, '_todo/tasks/c.md', fileWith('priority:'));
  expect(await ledger.run('doctor', { fix: true })).toMatchObject({
    ok: true,
    warns: ['_todo/tasks/a.md:4 has the priority "P1", which reads as normal; use one of urgent, high, normal, low'],
  });
});

it('keeps the shortcut for a file with a priority', () => {
  const text = fileWith('priority: "urgent"');
  expect(usualHead('a', Buffer.from(text))).toEqual(parseHead('a', text.split('\n')));
});

it('orders the list within each state, and leaves the views and the pages of todo-context in index order', async () => {
  const ledger = await newLedger();
  for (const [slug, priority] of [['a', 'low'], ['b'], ['c', 'urgent']]) {
    await ledger.run('add', { slug, title: slug, priority });
  }
  await ledger.run('add', { slug: 'd', title: 'd', priority: 'urgent', status: 'doing' });
  const views = () => [read(ledger.root, '_todo/tasks.md'), read(ledger.root, '_todo/todo.md')];
  const before = views();
  const first = await ledger.run('context', { action: 'tasks', limit: 2 });
  await ledger.run('edit', { slug: 'b', priority: 'high' });
  const second = await ledger.run('context', { action: 'tasks', limit: 2, cursor: first.cursor });

  expect(slugsOf((await ledger.run('list')).tasks)).toEqual(['c', 'b', 'a', 'd']);
  expect(slugsOf([...first.data.tasks, ...second.data.tasks])).toEqual(['a', 'b', 'c', 'd']);
  expect(views()).toEqual(before);
});

it('stores no key for normal, and logs a word of the owner’s that it replaces', async () => {
  const ledger = await newLedger();
  write(ledger.root, '_todo/tasks/a.md', fileWith('priority: before the launch'));
  await ledger.run('edit', { slug: 'a', priority: 'normal' });
  expect(read(ledger.root, '_todo/tasks/a.md').split('---')[1]).not.toContain('priority');
  expect(read(ledger.root, '_todo/context/log.md')).toContain('before the launch');
  await expect(ledger.run('edit', { slug: 'a', priority: 'soon' })).rejects.toThrow(/urgent/);
});

it('puts an urgent review before an older one in the inbox, the tray and the first rows', async () => {
  const { clock, ledger, workspace, repository } = await newWorkspace();
  for (const [slug, priority] of [['b'], ['a'], ['c', 'urgent']]) {
    clock.time += HOUR;
    await ledger.run('add', { slug, title: slug, status: 'review', priority });
  }
  await watching(workspace);
  const text = new Proxy({}, { get: () => () => '' });
  const { submenu } = trayMenu([repository], { agents: [], tasks: [] }, text, clock.time).find(
    (entry) => entry.submenu,
  );

  expect(slugsOf((await inboxOf(workspace)).review)).toEqual(['c', 'b', 'a']);
  expect(submenu.slice(1, 4).map(({ label }) => label)).toEqual(['c', 'b', 'a']);

  const row = (slug, priority) => ({ slug, priority, state: 'todo' });
  const rows = [...Array.from({ length: 60 }, (_, index) => row(`n${index + 10}`, 'normal')), row('z', 'high')];
  const top = slugsOf(topRows({ rows, overview: () => ({}) }).tasks);
  expect([top.length, top.at(-1)]).toEqual([50, 'z']);
});
