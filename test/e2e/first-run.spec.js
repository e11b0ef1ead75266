import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { git, read, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { violations } from './support/accessibility';
import { expect, test } from './support/app';
import { layoutFaults } from './support/layout';

function repository(owner, path, files = {}) {
  const root = join(owner.folder, path);
  mkdirSync(root, { recursive: true });
  git(root, 'init', '-q');
  for (const [name, text] of Object.entries(files)) write(root, name, text);
  return root;
}

/** Checks the view at the smallest size and the usual one, in both languages. */
async function inspect(owner, name) {
  const { page } = owner;
  for (const [language, tag] of [
    ['zh', 'zh-CN'],
    ['en', 'en'],
  ]) {
    await owner.call('settings.update', { language });
    await expect(page.locator('html')).toHaveAttribute('lang', tag);
    for (const [width, height] of [
      [240, 180],
      [380, 560],
    ]) {
      await owner.resize(width, height);
      expect(await layoutFaults(page)).toEqual([]);
      const { SHOTS } = process.env;
      if (SHOTS) await page.screenshot({ path: join(SHOTS, `first-run-${name}-${language}-${width}.png`) });
    }
  }
  expect(await violations(page)).toEqual([]);
}

test('the first run finds repositories, connects an agent, and shows it arrive', async ({ owner }) => {
  test.slow();
  repository(owner, 'code/api', { 'openspec/changes/refunds/tasks.md': '- [ ] Limit refunds\n' });
  repository(owner, 'code/site', { 'TODO.md': '- [ ] Dark theme\n' });
  const plain = repository(owner, 'code/billing');
  repository(owner, 'code/tools');
  repository(owner, 'work/private', { 'TODO.md': '- [ ] Not for the list\n' });
  write(owner.folder, '.codex/config.toml', '');
  const page = await owner.launch();

  await page.getByLabel('~/work').uncheck();
  await inspect(owner, 'find');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Found 2 repositories with tasks')).toBeVisible();
  await expect(page.locator('.kinds li')).toHaveText(['Checklists 1', 'OpenSpec 1']);
  await inspect(owner, 'found');
  await owner.button('Create a ledger ~/code/billing').click();
  await expect(page.getByText('Has a ledger')).toBeVisible();
  expect(existsSync(join(plain, '_todo/tasks.md'))).toBe(true);
  await owner.button('Add ~/code/tools').click();
  await expect(page.getByText('Added', { exact: true })).toBeVisible();
  expect(existsSync(join(owner.folder, 'code/tools/_todo'))).toBe(false);

  await owner.button('Continue').click();
  await owner.button('Connect Codex').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  await expect(page.getByText('Answered: launcher, MCP server, hook')).toBeVisible({ timeout: 60_000 });
  expect(read(owner.folder, '.codex/config.toml')).toContain('ledgerbar');
  const installed = (await owner.call('hosts.installed', {})).value;
  await expect(page.getByRole('button', { name: /^(Connect|Disconnect) / })).toHaveCount(installed.length);
  // The notice goes by itself, so on a slow machine it may be gone already.
  await page.evaluate(() => document.querySelector('[aria-label=Dismiss]')?.click());
  await inspect(owner, 'connect');

  await owner.button('Continue').click();
  await expect(page.getByText('Waiting for a session…')).toBeVisible();
  await inspect(owner, 'waiting');
  await agentOf({ root: repository(owner, 'elsewhere'), env: owner.env }, 'first', 'codex').prompt();
  await expect(owner.row('elsewhere')).toContainText('Codex');
  await expect(owner.button('Add ~/elsewhere')).toBeVisible();
  await inspect(owner, 'appeared');
  await owner.button('Done').click();
  await expect(page.getByRole('button', { name: /^Inbox/ })).toBeVisible();
});

test('skipped steps stay skipped, and can be found again', async ({ owner }) => {
  await owner.launch();
  // With no folder to suggest, the main button is the one way to scan.
  await expect(owner.button('Add a repository…')).toBeVisible();
  await expect(owner.button('Choose a folder…')).toBeVisible();
  await expect(owner.button('Scan a folder…')).toHaveCount(0);
  for (const name of ['Skip', 'Skip', 'Done']) await owner.button(name).click();
  await owner.quit();

  const page = await owner.launch();
  await expect(page.getByText('No repositories yet')).toBeVisible();
  await expect(owner.button('Try the sample workspace')).toBeVisible();
  await inspect(owner, 'skipped');
  await owner.button('Get started').click();
  await expect(page.getByText('Welcome to Ledgerbar')).toBeVisible();
});

test('an owner with repositories is not shown the steps, and an empty scan has a next step', async ({ owner }) => {
  await owner.repo('api');
  write(owner.folder, 'empty/file', '');
  const page = await owner.launch();
  await expect(page.getByRole('button', { name: /^Inbox/ })).toBeVisible();
  await expect(page.getByText('Welcome to Ledgerbar')).toHaveCount(0);

  const path = repository(owner, 'never-offered');
  expect(await owner.call('shell.add-offered', { path })).toMatchObject({ ok: false });
  expect(await owner.call('shell.scan', { folders: [path] })).toMatchObject({ ok: false });

  await owner.answerFolderDialog(join(owner.folder, 'empty'));
  await owner.choose('Control+p', 'Scan a folder');
  await expect(page.getByText('No new repository here')).toBeVisible();
  await expect(owner.button('Add a repository…')).toBeVisible();
  await inspect(owner, 'nothing');
  await owner.choose('Control+k', 'Get started');
  await expect(page.getByText('Welcome to Ledgerbar')).toBeVisible();
});
