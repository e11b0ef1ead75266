import { inMain } from '../support/in-main';
import { rewrite } from '../support/folders';
import { expect, test } from './support/app';

test('the settings run each connection, say what is wrong, and mend it', async ({ owner }) => {
  const page = await owner.launch();
  await owner.button('Settings').click();
  await owner.button('Check connections').click();
  await expect(page.getByText('No agent is connected.')).toBeVisible();

  for (const host of ['claude', 'codex']) await owner.call('connect', { host });
  rewrite(owner.home, 'plugins/claude/ledgerbar/.mcp.json', (text) => text.replace('--hooked', '--hoked'));
  await owner.button('Check connections').click();
  await expect(page.getByText(/The MCP server in .* does not work.*--hoked/)).toBeVisible({ timeout: 60_000 });

  await owner.button('Connect again Claude Code').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Update' }).click();
  await expect(page.getByText('Answered: launcher, MCP server, hook')).toHaveCount(2, { timeout: 60_000 });
  expect((await owner.call('agents', {})).value.agents).toEqual([]);
});

test('a shortcut that is taken, and a notification that is not shown, are said outside the settings', async ({
  owner,
}) => {
  const ledger = await owner.repo('billing');
  owner.settings({ shortcut: 'Control+Alt+Nonsense' });
  const page = await owner.launch();
  await expect(page.getByText('Another program has the panel’s shortcut')).toBeVisible();
  await owner.call('settings.update', { shortcut: '' });

  await owner.call('shell.hide', {});
  await inMain(owner.app, ({ Notification }) => {
    Notification.prototype.show = function refuse() {
      this.emit('failed', {}, 'Not allowed');
    };
  });
  await ledger.run('add', { slug: 'refunds', title: 'Refunds', status: 'review' });
  await expect.poll(async () => (await owner.call('shell.start', {})).value.state.hasNotificationFailed).toBe(true);
  await inMain(owner.app, ({ app }) => app.emit('activate'));
  await expect(page.getByText('A notification could not be shown')).toBeVisible();
});
