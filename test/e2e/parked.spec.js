import { once } from 'node:events';
import { createServer } from 'node:http';
import { filesIn, read, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { bin, node } from '../support/processes';
import { expect, test } from './support/app';

test('the owner decides on parked items as they arrive', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  const page = await owner.launch();
  const { id } = (await run('parked.add', { title: 'Drop v1', kind: 'proposal', body: 'Nobody uses it' })).item;
  const item = async () => (await run('parked.show', { id })).item;

  await owner.button('Approve: Drop v1').click();
  await expect.poll(item).toMatchObject({ kind: 'todo' });
  await owner.button('Parked 1').click();
  await owner.row('Drop v1').click();
  await owner.opened('Drop v1');
  await page.getByRole('textbox').fill('After March');
  await owner.button('Add note').click();
  await expect(page.getByRole('article')).toContainText('After March');
  await owner.choose('.', 'Copy a hand-off');
  await expect.poll(() => owner.clipboard()).toMatch(/Drop v1\nbody: Nobody uses it[^]*- human: After March/);
  await owner.choose('.', 'Queue');
  await expect(page.getByRole('article')).toContainText('Queued');
  await owner.choose('.', 'Promote');
  await expect(page.locator('.detail .bar')).toContainText('api / drop-v1');
  expect([read(root, '_todo/tasks/drop-v1.md'), (await item()).status]).toEqual([
    expect.stringContaining('Nobody uses it'),
    'done',
  ]);

  await page.keyboard.press('p');
  await page.keyboard.type('Mine\n');
  await owner.opened('Mine');
  await owner.button('Drop').click();
  await page.keyboard.press('3');
  await owner.button('Done').click();
  await owner.row('Mine').click();
  await owner.opened('Mine');
  await owner.choose('.', 'Delete for good');
  await page.getByRole('option', { name: 'Delete it for good' }).click();
  await expect(page.locator('.row .label')).toHaveText(['Drop v1']);
});

test('a row shows its text and marks, and the list shows what was just parked', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  const proposal = { title: 'Drop v1', kind: 'proposal', body: 'Nobody\nuses it' };
  const { item } = await run('parked.add', proposal, { session: 'f00dcafe-1' });
  const found = { ...item, id: 'found', title: 'Retry on 503', kind: 'deferred', body: '', source: 'scan' };
  write(owner.folder, '.claude/todo-ledger/items/found.json', JSON.stringify(found));
  const page = await owner.launch();
  await expect(owner.row('Drop v1')).toContainText('Nobody uses it');
  await expect(owner.row('Drop v1')).not.toContainText('f00dcafe');

  await owner.button('Parked 2').click();
  await expect(owner.row('Retry on 503')).toContainText('found by the scan');
  await run('parked.queue', { id: 'found' }, { caller: 'panel' });
  await expect(owner.row('Retry on 503')).toContainText('Queued');
  await agentOf({ root, env: owner.env }).prompt();
  await expect(owner.row('Retry on 503')).not.toContainText('Queued');

  await page.keyboard.press('p');
  await page.keyboard.type('Try the new bundler\n');
  await owner.opened('Try the new bundler');
  await page.keyboard.press('Escape');
  await expect(owner.row('Try the new bundler')).toBeVisible();
});

test('Undo puts back the item, its place in the queue and the typed note', async ({ owner }) => {
  const { run } = await owner.repo('api');
  const { id } = (await run('parked.add', { title: 'Drop v1', kind: 'proposal' })).item;
  await run('parked.queue', { id }, { caller: 'panel' });
  const shown = () => run('parked.show', { id });
  const before = await shown();
  const page = await owner.launch();
  await owner.row('Drop v1').click();
  await owner.opened('Drop v1');
  await page.getByRole('textbox').fill('Keep __init__.py\nfor now');

  for (const decision of ['Reject', 'Approve']) {
    await page.locator('.reply').getByRole('button', { name: decision }).click();
    await owner.button('Undo').click();
    await owner.opened('Drop v1');
    await expect(page.getByRole('textbox')).toHaveValue('Keep __init__.py\nfor now');
    expect(await shown()).toEqual(before);
  }

  await owner.button('Add note').click();
  await expect(page.getByRole('article')).toContainText('Keep __init__.py');
  expect(await page.getByRole('article').innerText()).toContain('Keep __init__.py\nfor now');
});

test('the owner merges a similar item, and sees their own words as typed', async ({ owner }) => {
  const { run } = await owner.repo('api');
  const body = 'See __init__.py\n# not a heading';
  const first = await run('parked.add', { title: 'Add retries to webhooks', kind: 'todo', body }, { caller: 'panel' });
  const { id } = (await run('parked.add', { title: 'Webhook retries', kind: 'todo', body: 'Three times' })).item;
  await run('parked.update', { id, body: 'With **jitter**' });
  const page = await owner.launch();
  await owner.button('Parked 2').click();
  await expect(owner.row('Webhook retries')).toContainText('similar');
  await owner.row('Webhook retries').click();
  await owner.opened('Webhook retries');
  await expect(page.getByRole('article')).toContainText('Three times');

  await owner.button('Merge into it').click();

  await owner.opened(first.item.title);
  expect(await page.getByRole('article').innerText()).toContain(body);
  await expect(page.getByRole('article')).toContainText('With jitter');
  await owner.button('Undo').click();
  await expect.poll(async () => (await run('parked.list')).items).toMatchObject([{ id }, { notes: [] }]);
});

test('10,000 items are all reachable', async ({ owner }) => {
  const { root } = await owner.repo('api');
  for (let index = 0; index < 10_000; index++) {
    const at = new Date(1e12 + index * 1000).toISOString();
    const item = {
      id: `i${index}`,
      title: `Item ${index}`,
      kind: 'todo',
      origin: 'agent',
      status: 'open',
      project: root,
      sessionId: '',
      createdAt: at,
      updatedAt: at,
    };
    write(owner.folder, `.claude/todo-ledger/items/i${index}.json`, JSON.stringify(item));
  }
  const page = await owner.launch();
  await owner.button('Parked 10000').click();
  await expect(owner.row('Item 9999')).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('End');

  await expect(owner.row(/^Item 0$/)).toBeInViewport();
  expect(await page.locator('.row').count()).toBeLessThan(100);
});

test('the scan’s key goes through the real keychain to its endpoint, and into no file', async ({ owner }) => {
  test.skip(process.platform !== 'linux', 'Only Linux has a keychain of the test’s own.');
  const keys = [];
  const server = createServer((request, response) => {
    keys.push(request.headers.authorization);
    response
      .writeHead(401, { 'content-type': 'application/json' })
      .end(JSON.stringify({ error: { message: `Bad key ${keys.at(-1)}` } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { root } = await owner.repo('api');
  owner.settings({
    scanEnabled: true,
    scanProvider: 'openai',
    scanModel: 'small',
    scanUrl: `http://127.0.0.1:${server.address().port}`,
  });
  const page = await owner.launch();
  const scan = () => agentOf({ root, env: owner.env }).stop('Left for later. '.repeat(30));

  await owner.clipboard('secret-from-the-panel');
  await owner.button('Settings').click();
  await expect(page.getByText('No key is stored')).toBeVisible();
  await owner.button('Store the key on the clipboard').click();
  await expect(page.getByText('The key is in the keychain')).toBeVisible();
  await scan();
  await expect.poll(() => keys).toEqual(['Bearer secret-from-the-panel']);

  expect((await node([bin(), 'parked', 'key'], { env: owner.env, input: 'secret-from-stdin\n' })).code).toBe(0);
  await scan();
  await expect.poll(() => keys[1]).toBe('Bearer secret-from-stdin');
  const failure = page.getByText(/The last scan failed now: 401 Bad key Bearer \[key\]/);
  await expect(failure).toBeVisible();
  await owner.button('Remove the key').click();
  await expect(page.getByText('No key is stored')).toBeVisible();
  await page.keyboard.press('3');
  await expect(page.locator('.banner')).toContainText('401 Bad key');
  await owner.quit();
  expect(Object.values(filesIn(owner.folder, 'latin1')).filter((text) => text.includes('secret-from'))).toEqual([]);
  server.close();
});
