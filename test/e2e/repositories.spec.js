import { existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { read, rewrite, write } from '../support/folders';
import { ledgerAt } from '../support/ledger-at';
import { expect, test } from './support/app';

test('repositories come from a scan, a dialog and a drop, and can be switched, pinned and removed', async ({
  owner,
}) => {
  const folder = (name) => join(owner.folder, 'code', name);
  for (const name of ['alpha', 'deep/beta', 'node_modules/skipped']) {
    mkdirSync(folder(name), { recursive: true });
    await ledgerAt(folder(name), { home: join(owner.folder, 'other-home') }).run('init');
  }
  for (const name of ['plain', 'dropped']) mkdirSync(folder(name));
  const page = await owner.launch();
  const title = page.getByRole('heading', { level: 1 });

  await owner.answerFolderDialog(folder(''));
  await owner.button('Scan a folder…').click();
  await expect(page.getByText('Found 2 repositories with tasks')).toBeVisible();
  await page.keyboard.press('Escape');

  await owner.answerFolderDialog(folder('plain'));
  await owner.choose('Control+p', 'Add a repo');
  await expect(page.getByText('No ledger here yet')).toBeVisible();
  await owner.button('Create a ledger').click();
  await expect(page.getByText('No open tasks')).toBeVisible();
  expect(existsSync(join(folder('plain'), '_todo/tasks.md'))).toBe(true);

  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder('dropped')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 100, y: 200, data });
  }
  await expect(title).toHaveText('dropped');

  await owner.choose('.', 'Remove');
  await owner.choose('Control+p', 'beta');
  await expect(title).toHaveText('beta');
  await owner.choose('.', 'Pin');
  await owner.quit();
  const again = await owner.launch();
  await again.keyboard.press('Control+p');
  await expect(again.getByRole('option')).toHaveText([/beta/, /alpha/, /plain/, /Scan/, /Add/, /sample/]);
});

test('changes show at once, a missing folder comes back, and a disagreement is repaired', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  const page = await owner.launch([root]);

  await run('add', { slug: 'a', title: 'First', status: 'doing' });
  await run('note', { slug: 'a', note: 'Half way' });
  await expect(owner.row('First')).toContainText('Half way');

  renameSync(root, `${root}-away`);
  await expect(page.getByText('This folder is missing')).toBeVisible();
  renameSync(`${root}-away`, root);
  await expect(owner.row('First')).toBeVisible();

  rewrite(root, '_todo/tasks/a.md', (text) => text.replace('"doing"', '"review"'));
  await expect(page.locator('.banner')).toContainText('says a is doing, but its file says review');
  await expect(owner.row('First')).toContainText('Accept');
  await owner.button('Repair…').click();
  await expect(page.locator('dialog .added').first()).toContainText('[review] **a**');
  expect(read(root, '_todo/todo.md')).toContain('[doing] a');
  await owner.button('Repair').click();
  await expect(page.locator('.banner')).toHaveCount(0);
  expect(read(root, '_todo/todo.md')).toContain('[review] a');
});

test('settings take effect and are kept', async ({ owner }) => {
  write(owner.home, 'settings.json', '{"note": "mine"}');
  const page = await owner.launch();
  await owner.button('Settings').click();

  await page.getByLabel('Theme').selectOption('dark');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)');
  await page.getByLabel('Stalled').fill('0');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('alert')).toHaveText('Enter a number from 1 to 8760.');
  await page.getByLabel('Show or hide').press('ControlOrMeta+C');
  await expect(page.getByText('Other programs need those keys')).toBeVisible();
  await expect(page.getByLabel('Show or hide')).toHaveValue(/^(Ctrl\+|⌘)Alt\+Shift\+Space$/);
  await page.getByLabel('Show or hide').press('ControlOrMeta+Shift+L');
  await expect(page.getByLabel('Show or hide')).toHaveValue(/Shift\+L/);
  expect(await owner.call('settings.update', { shortcut: 'Control+Alt+Nonsense' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('taken'),
  });
  await page.getByLabel('Language').selectOption('zh');
  await expect(page.getByRole('heading', { name: '设置' })).toBeVisible();

  expect(JSON.parse(read(owner.home, 'settings.json'))).toEqual({
    note: 'mine',
    theme: 'dark',
    language: 'zh',
    shortcut: 'CommandOrControl+Shift+L',
  });
});

test('a mistake in a linked settings file is shown, and the file is kept', async ({ owner }) => {
  const mended = '{\n  // Mine\n  "shortcut": "Ctrl+V",\n  "theme": "light",\n}\n';
  write(owner.folder, 'dotfiles/ledgerbar.json', mended.replace('"light"', 'light'));
  write(owner.folder, '.cursor/mcp.json', '{"mcpServers": ');
  mkdirSync(owner.home, { recursive: true });
  symlinkSync(join(owner.folder, 'dotfiles/ledgerbar.json'), join(owner.home, 'settings.json'));
  const page = await owner.launch();

  await expect(page.getByText('settings.json has a mistake')).toBeVisible();
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('settings.json:4 is not valid JSON');
  await expect(page.getByLabel('Read-only')).toBeChecked();
  await expect(page.getByText('mcp.json:1 is not valid JSON')).toBeVisible();
  await expect(owner.button('Connect Codex')).toBeEnabled();

  write(owner.folder, 'dotfiles/ledgerbar.json', mended);
  await page.getByLabel('Theme').selectOption('dark');
  await expect(page.getByLabel('Read-only')).not.toBeChecked();
  await expect(page.getByText('Other programs need those keys')).toBeVisible();
  expect(read(owner.folder, 'dotfiles/ledgerbar.json')).toBe(mended.replace('light', 'dark'));
});
