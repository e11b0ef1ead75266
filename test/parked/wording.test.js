import { expect, it } from 'vitest';
import { titleKey } from '../../main/parked/similar';
import { read, rewrite } from '../support/folders';
import { agentOf } from '../support/hooks';
import { ITEMS, OWNER, parking } from './support';

it.each([
  ['Fix the log-in page.', ' fix  the LOGIN page'],
  ['Add `retry()`, then "ship"!', 'Add retry then “ship”'],
  ['修复登录，然后发布。', '修复登录 然后发布'],
  ['Move to UTF-8', 'move to utf8'],
  ['Parts 1, 2', 'Parts 1,2'],
])('takes "%s" and "%s" for one title', (one, other) => expect(titleKey(one)).toBe(titleKey(other)));

it.each([
  ['Enable rate limiting', 'Disable rate limiting'],
  ['Port to C++', 'Port to C#'],
  ['Port to C++', 'Port to C'],
  ['Wait 1.5 s', 'Wait 15 s'],
  ['Wait 1.5 s', 'Wait 1-5 s'],
  ['Parts 1 2', 'Parts 12'],
  ['Return -1', 'Return 1'],
  ['Ignore .env', 'Ignore env'],
  ['Test a != b', 'Test a = b'],
  ['Rename user_id to userId', 'Rename userId to user_id'],
  ['???', '...'],
])('keeps "%s" and "%s" apart', (one, other) => expect(titleKey(one)).not.toBe(titleKey(other)));

it('keeps the new body of a repeated title, and only points out a similar one', async () => {
  const { park, titles, cli, hostList } = await parking();
  const { id } = (await park('Enable rate limiting')).item;
  const chinese = (await park('给支付回调增加失败重试')).item;

  expect((await park('enable rate-limiting', { body: 'Soon' })).item).toMatchObject({
    id,
    notes: [{ text: 'Captured again (tool) as "enable rate-limiting": Soon' }],
  });
  expect((await park('Disable rate limiting')).message).toContain(`Similar to ${id}: Enable rate limiting`);
  expect((await park('支付回调的失败重试机制')).message).toContain(`Similar to ${chinese.id}`);
  expect((await park('给订单导出增加分页')).message).not.toContain('Similar');
  await hostList({ 'Enable rate limiting for exports': 'pending' });

  expect(await titles()).toHaveLength(6);
  expect((await cli()).stdout).toContain(`Disable rate limiting  similar to ${id}`);
});

it('lets only the owner merge, and keeps all the text and the place in the queue', async () => {
  const { park, run, attempt, show, decide, titles } = await parking();
  const into = (await park('Retry webhooks', { kind: 'proposal', body: 'First' })).item.id;
  const { id } = (await park('Webhook retries', { kind: 'proposal', body: 'Draft' })).item;
  await run('parked.update', { id, body: 'Second' });
  await decide(id, 'approve');
  await run('parked.queue', { id }, OWNER);

  expect((await attempt('parked.merge', { id, into })).code).toBe('forbidden');
  expect((await attempt('parked.merge', { id, into: id }, OWNER)).code).toBe('invalid');
  await run('parked.merge', { id, into }, OWNER);

  const { item, isQueued } = await show(into);
  expect([await titles(), item.body, isQueued]).toEqual([['Retry webhooks'], 'First', true]);
  expect(item.notes.map(({ by, text }) => `${by} ${text}`)).toEqual([
    `agent From ${id}: Webhook retries`,
    `agent From ${id}: Second`,
    `agent From ${id}: (earlier wording) Draft`,
    `human From ${id}: approved`,
  ]);
});

it('keeps the whole of a long title from every way in, in files that the plugin can load', async () => {
  const user = await parking();
  const long = (ending) => `${'word '.repeat(300)}${ending}`;
  await user.park(long('tool'));
  await user.cli('add', long('command'));
  await agentOf(user).prompt(`/todo add ${long('slash\nand a second line')}`);
  await user.hostList({ [long('step')]: 'pending' });
  await user.hostList({ [long('step')]: 'pending' });
  await user.run('parked.update', { id: (await user.park('Short')).item.id, title: long('update') });

  const { items } = await user.run('parked.list');
  const shown = await Promise.all(items.map(({ id }) => user.show(id)));
  const endings = ['command', 'slash\nand a second line', 'step', 'tool', 'update'];
  expect(shown.map(({ item }) => item.title).sort()).toEqual(endings.map(long));
  for (const { id } of items) expect(JSON.parse(read(user.folder, `${ITEMS}/${id}.json`)).title).toHaveLength(200);
  expect((await user.run('search', { text: 'slash' })).hits).toMatchObject([
    { excerpt: expect.stringContaining('slash') },
  ]);
  expect(shown[0].handOff).toContain(long('update'));
  const { slug } = await user.run('parked.promote', { id: items[0].id });
  expect((await user.run('show', { slug })).body.goal).toContain(long('update'));
});

it('shows what updates replaced, also after the plugin gave the item another title', async () => {
  const { park, run, cli, folder, show } = await parking();
  const { id } = (await park('One\nTwo', { body: 'Old body' })).item;
  rewrite(folder, `${ITEMS}/${id}.json`, (text) => text.replace('"One Two"', '"Renamed"'));
  expect((await show(id)).item.title).toBe('Renamed');

  await run('parked.update', { id, title: 'New', body: '' });

  expect((await cli('show', id)).stdout).toMatch(
    /title until \S+: One\n {2}> Two\ntitle until \S+: Renamed\nbody until \S+: Old body\n/,
  );
});
