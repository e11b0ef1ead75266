import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, read, write } from '../support/folders';
import { inMain } from '../support/in-main';
import { agentOf, OURS } from '../support/hooks';
import { expect, test } from './support/app';

test('the panel shows an agent at work, whether feedback reached it, and when it has gone', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  const page = await owner.launch([root]);
  const agent = agentOf({ root, env: owner.env });
  const chip = page.locator('.agents button');

  await agent.prompt();
  await run('add', { slug: 'a', title: 'Webhooks', status: 'doing' });
  await agent.after(`${OURS}todo_add`, { slug: 'a' });
  await run('plan.write', { action: 'add', title: 'Read the code' }, { session: 'one' });
  await expect(chip).toHaveText(/Claude Code\s+working\s+0\/1/);
  await expect(owner.row('Webhooks')).toContainText('Claude Code');
  await chip.click();
  await expect(page.locator('.plan')).toContainText('Read the code');
  await agent.send('PermissionRequest');
  await expect(chip).toContainText('waiting for you');
  await run('status', { slug: 'a', state: 'review' });
  await agent.stop();
  await expect(chip).toContainText('idle');

  await run('send-back', { slug: 'a', text: 'Retry on 503' }, { caller: 'panel' });
  await expect(owner.row('Webhooks')).toContainText(/Waking it|Not delivered/);
  await expect(owner.button('Resume')).toHaveCount(0);
  expect(await agent.prompt()).toContain('Retry on 503');
  await expect(owner.row('Webhooks')).toContainText('Delivered');

  await agent.send('SessionEnd');
  await expect(owner.row('Webhooks')).toContainText('Claude Code gone');
  await expect(owner.button('Resume')).toBeVisible();
  await expect(chip).toHaveCount(0);
});

test('the panel follows the repository last prompted, but not while it is in use', async ({ owner }) => {
  const [api, web] = [await owner.repo('api'), await owner.repo('web')];
  owner.settings({ followAgent: true });
  const page = await owner.launch([api.root]);
  const agent = agentOf({ root: web.root, env: owner.env });
  const title = page.getByRole('heading', { level: 1 });

  await page.keyboard.press('Control+p');
  await agent.prompt();
  await expect(page.getByRole('option', { name: /web/ })).toContainText('working');
  await expect(title).toHaveText('api');

  const firstPromptAt = Date.now();
  await page.keyboard.press('Escape');
  await owner.call('shell.hide', {});
  await agent.prompt();
  // A hidden panel hears of it when it is next shown.
  const heardAt = async () => (await owner.call('agents', {})).value.agents[0].at;
  await expect.poll(heardAt).toBeGreaterThan(firstPromptAt);
  await inMain(owner.app, ({ app }) => app.emit('activate'));
  await expect(title).toHaveText('web');
});

test('a host is connected on first run, after its changes are shown, and disconnected in settings', async ({
  owner,
}) => {
  const page = await owner.launch();
  const settings = join(owner.folder, '.claude/settings.json');
  await owner.button('Skip').click();
  await owner.button('Show all supported agents').click();
  await owner.button('Connect Claude Code').click();
  await expect(page.getByRole('dialog')).toContainText('"ledgerbar@ledgerbar": true');
  expect(existsSync(settings)).toBe(false);

  await page.getByLabel('Scan for deferred work').check();
  await owner.button('Connect').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect([existsSync(settings), JSON.parse(read(owner.home, 'settings.json')).scanEnabled]).toEqual([true, true]);

  await owner.button('Settings').click();
  await owner.button('Disconnect Claude Code').click();
  await owner.button('Disconnect').click();
  await expect(owner.button('Connect Claude Code')).toBeVisible();
  expect(filesIn(join(owner.folder, '.claude'))).toEqual({});
});

test('a connection made by an earlier version is updated in settings', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  await run('connect', { host: 'codex', taskList: true }, { home: owner.home, env: { HOME: owner.folder } });
  const hooksNow = () => JSON.parse(read(owner.folder, '.codex/hooks.json')).hooks;
  const current = hooksNow();
  write(
    owner.folder,
    '.codex/hooks.json',
    JSON.stringify({ hooks: { ...current, PostToolUse: current.SessionStart } }),
  );
  const page = await owner.launch([root]);

  await owner.button('Settings').click();
  await owner.button('Update Codex').click();
  await expect(page.getByRole('dialog')).toContainText('until you approve them');
  await owner.button('Update').click();
  await expect(owner.button('Update Codex')).toHaveCount(0);
  expect(hooksNow()).toEqual(current);
  expect(read(owner.folder, '.codex/config.toml')).toContain('[tools.update_plan]');
});

test('the panel comes back after its process crashes, and diagnostics tell of it', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  await run('add', { slug: 'a', title: 'Still here' });
  await owner.launch([root]);
  await expect(owner.row('Still here')).toBeVisible();
  const inPage = (script) =>
    inMain(
      owner.app,
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      script,
    );

  await inMain(owner.app, async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await new Promise((resolve) => webContents.once('did-finish-load', resolve));
  });

  await expect.poll(() => inPage('document.body.innerText')).toContain('Still here');
  await inPage('ledgerbar.invoke("shell.copy-diagnostics", {})');
  expect(await owner.clipboard()).toMatch(/^Ledgerbar \d[^]*The panel's process ended/);
  expect(await owner.clipboard()).not.toContain(root);
});
