import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { commitAll, read, write } from '../support/folders';
import { ledgerAt } from '../support/ledger-at';
import { expect, test } from './support/app';

test('Markdown and git config in a repository run and fetch nothing', async ({ owner }) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const { root, run } = await owner.repo('odd');
  write(root, 'a.txt', 'one\n');
  write(root, '.gitattributes', '*.txt filter=mark diff=mark\n');
  commitAll(root);
  const goal = `<script>window.ran = 1</script><img src="${url}/a" onerror="window.ran = 1">\n\n![b](${url}/b) [file](file:///etc/hostname) [js](javascript:window.ran=1)`;
  await run('add', { slug: 'odd', title: '<i>Odd</i>', status: 'doing', goal });
  write(root, 'a.txt', '<img src=x onerror="window.ran = 1">\n');
  const marker = join(owner.folder, 'ran');
  const command = `touch ${marker}`;
  appendFileSync(
    join(root, '.git/config'),
    `[core]\nfsmonitor = ${command}\npager = ${command}\n[filter "mark"]\nclean = ${command}\nprocess = ${command}\n[diff]\nexternal = ${command}\n[diff "mark"]\ntextconv = ${command}\ncommand = ${command}\n`,
  );

  const page = await owner.launch([root]);
  await owner.row('<i>Odd</i>').locator('.main').click();
  await expect(page.locator('.code.added')).toContainText('<img src=x');
  await expect(page.getByRole('article')).toContainText('<script>window.ran = 1</script>');

  expect(await page.locator('article a').evaluateAll((links) => links.map((link) => link.href))).toEqual([`${url}/b`]);
  await expect(page.locator('article :is(img, script, i)')).toHaveCount(0);
  expect(
    await page.evaluate(
      (address) =>
        fetch(address).then(
          () => 'fetched',
          () => 'blocked',
        ),
      url,
    ),
  ).toBe('blocked');
  await page.evaluate((address) => void (window.open(address), (location.href = address)), url);
  await page.waitForTimeout(300);
  expect(await page.evaluate(() => [location.protocol, window.ran, typeof require, typeof process])).toEqual([
    'ledgerbar:',
    undefined,
    'undefined',
    'undefined',
  ]);
  expect([requests, existsSync(marker), owner.app.windows().length]).toEqual([[], false, 1]);
  server.close();
});

test('the page reaches only listed repositories, and opens only their files', async ({ owner }) => {
  const { root } = await owner.repo('listed');
  write(root, 'my file.txt', '');
  write(owner.folder, 'unlisted/secret.txt', '');
  const unlisted = join(owner.folder, 'unlisted');
  await ledgerAt(unlisted, { home: join(owner.folder, 'other-home') }).run('init');
  const record = "require('fs').writeFileSync(`${__dirname}/opened`, process.argv.slice(2).join('|'));";
  write(owner.folder, 'editor.cjs', record);
  owner.settings({ editor: `"${process.execPath}" "${join(owner.folder, 'editor.cjs')}" -g {file}` });
  await owner.launch();
  const codeOf = async (...args) => (await owner.call(...args)).code;

  expect(await codeOf('list', { root: unlisted })).toBe('forbidden');
  expect(await codeOf('search', { root: unlisted, all: true, text: 'a' })).toBe('forbidden');
  expect(await codeOf('add', { slug: 'a', title: 'No root' })).toBe('invalid');
  expect(await codeOf('repos.add', { path: unlisted })).toBe('forbidden');
  expect(await codeOf('constructor', {})).toBe('forbidden');
  expect(await codeOf('status', { root, slug: 5, state: 'done' })).toBe('invalid');
  expect(await codeOf('shell.edit', { root, path: '../unlisted/secret.txt' })).toBe('unsafe-path');
  expect(await codeOf('shell.link', { url: 'file:///etc/hostname' })).toBe('forbidden');

  await owner.call('shell.edit', { root, path: 'my file.txt' });
  await expect
    .poll(() => existsSync(join(owner.folder, 'opened')) && read(owner.folder, 'opened'))
    .toBe(`-g|${join(root, 'my file.txt')}`);
});
