import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installElectron } from '../../scripts/lib/electron.js';
import { projectRoot, read, write } from '../support/folders';
import { inMain } from '../support/in-main';
import { expect, FLAGS, hoursAgo, test } from './support/app';
import {
  clickTrayItem,
  drag,
  lastNotification,
  notificationsShown,
  panelWindow,
  tool,
  trayLabels,
  trayProperty,
} from './support/desktop';

test.skip(process.platform !== 'linux', 'These look at the Linux desktop from outside.');
test.beforeEach(() => tool('dunstctl', 'close-all'));

const launchAgain = (owner, ...args) =>
  execFileSync(installElectron().executable, [projectRoot, ...FLAGS, ...args], { env: owner.env, stdio: 'ignore' });

test('the tray counts reviews, keeps text as text and opens a task', async ({ owner }) => {
  const shop = await owner.repo('R&D_shop');
  await shop.run('add', { slug: 'one', title: 'Save & exit_now', status: 'review' });
  await (await owner.repo('api')).run('add', { slug: 'two', title: 'Second', status: 'review' });
  owner.settings({ notifyReviews: false });
  const page = await owner.launch(['--hidden']);

  // In the menu protocol, a doubled underscore is a literal one.
  await expect
    .poll(trayLabels)
    .toEqual(expect.arrayContaining(['api — 1 to review', 'R&D__shop — 1 to review', 'Save & exit__now']));
  expect(trayProperty('ToolTip')).toContain('2 to review');
  expect(panelWindow()).toBeUndefined();
  const icon = trayProperty('IconName') + trayProperty('IconPixmap');

  clickTrayItem('Save & exit__now');
  await owner.opened('Save & exit_now');
  expect(panelWindow()).toBeDefined();
  await owner.button('Accept').click();

  await expect.poll(() => trayProperty('ToolTip')).toContain('1 to review');
  await expect.poll(trayLabels).toContain('R&D__shop');
  expect(trayLabels()).not.toContain('Save & exit__now');
  await shop.run('add', { slug: 'three', title: 'Third', status: 'review' });
  await expect.poll(trayLabels).toContain('Third');
  clickTrayItem('Third');
  await owner.opened('Third');
  await owner.button('Accept').click();
  await expect.poll(trayLabels).toContain('R&D__shop');
  expect(trayProperty('IconName') + trayProperty('IconPixmap')).not.toBe(icon);
  await expect(page.getByRole('button', { name: 'Inbox 1' })).toBeVisible();
});

test('a stale ledger notifies once, across restarts, and a click opens its task', async ({ owner }) => {
  const { run } = await owner.repo('billing');
  await run('add', { slug: 'slow', title: 'Keep <b>tags</b> & text', status: 'doing' }, hoursAgo(7 * 24));
  await owner.launch(['--hidden']);

  await expect.poll(notificationsShown).toBe(1);
  tool('dunstctl', 'action', 0);
  await owner.opened('Keep <b>tags</b> & text');
  tool('dunstctl', 'close-all');
  expect(lastNotification()).toEqual({
    title: 'billing: Stalled for 7 days',
    body: 'Keep &lt;b&gt;tags&lt;/b&gt; &amp; text',
  });

  await owner.quit();
  await owner.launch(['--hidden']);
  await run('add', { slug: 'new', title: 'Fresh', status: 'review' });
  await expect.poll(notificationsShown).toBe(1);
  tool('dunstctl', 'close-all');
  expect(lastNotification()).toEqual({ title: 'billing: Ready for review', body: 'Fresh' });
});

test('the panel stays on top, and returns to where it was dragged and sized', async ({ owner }) => {
  await owner.launch([(await owner.repo('api')).root]);
  await expect.poll(panelWindow).toMatchObject({ width: 380, height: 560, isOnTop: true });
  const first = panelWindow();

  drag([first.x + 190, first.y + 18], [-500, 120]);
  await expect.poll(() => panelWindow().x).toBeLessThan(first.x - 400);
  const moved = panelWindow();
  drag([moved.x + moved.width - 10, moved.y + moved.height - 10], [100, 60]);
  await expect.poll(panelWindow).toMatchObject({ width: 480, height: 620 });
  const left = panelWindow();

  await owner.quit();
  await owner.launch();
  await expect.poll(panelWindow).toEqual(left);

  await owner.button('Hide the panel').click();
  await expect.poll(panelWindow).toBeUndefined();
  tool('xdotool', 'key', 'ctrl+alt+shift+space');
  await expect.poll(panelWindow).toEqual(left);
  await owner.button('Stop keeping on top').click();
  await expect.poll(() => panelWindow().isOnTop).toBe(false);
});

test('a lost monitor and a corrupt settings file do no harm', async ({ owner }) => {
  write(owner.home, 'window.json', JSON.stringify({ bounds: { x: 5000, y: -2000, width: 400, height: 3000 } }));
  write(owner.home, 'settings.json', '{"theme": "da');
  await owner.launch();

  await expect.poll(panelWindow).toMatchObject({ x: 1040, width: 400 });
  expect(panelWindow().y + panelWindow().height).toBeLessThanOrEqual(900);
  expect(read(owner.home, 'settings.json')).toBe('{"theme": "da');
});

test('a second launch hands over its path, and quitting ends the app', async ({ owner }) => {
  await owner.launch(['--hidden']);
  const { root, run } = await owner.repo('later');
  await run('add', { slug: 'a', title: 'Handed over' });

  launchAgain(owner, root);
  await expect(owner.row('Handed over')).toBeVisible();
  await expect.poll(panelWindow).toBeDefined();

  await Promise.all([once(owner.app.process(), 'exit'), launchAgain(owner, '--quit')]);
  await expect.poll(trayLabels).toEqual([]);
});

test('the size stays the same over restarts on a 150% screen', async ({ owner }) => {
  write(owner.home, 'window.json', JSON.stringify({ bounds: { x: 101, y: 53, width: 333, height: 401 } }));
  const seen = [];
  for (let start = 0; start < 3; start++) {
    await owner.launch(['--force-device-scale-factor=1.5']);
    await expect.poll(panelWindow).toBeDefined();
    seen.push(panelWindow());
    await owner.quit();
  }
  expect(seen).toEqual([seen[0], seen[0], seen[0]]);
});

test('with no tray host the panel still opens, and can launch at login and quit', async ({ owner }) => {
  owner.env.DBUS_SESSION_BUS_ADDRESS = 'disabled:';
  const page = await owner.launch();
  await expect.poll(panelWindow).toBeDefined();
  await owner.button('Settings').click();
  await page.getByLabel('Launch at login').check();
  const entry = join(owner.folder, '.config/autostart/ledgerbar.desktop');
  await expect.poll(() => existsSync(entry)).toBe(true);
  expect(readFileSync(entry, 'utf8')).toMatch(/^Exec=.*"--hidden"/m);

  await Promise.all([
    page.waitForEvent('close'),
    page
      .getByRole('button', { name: 'Quit Ledgerbar' })
      .dispatchEvent('click')
      .catch(() => undefined),
  ]);
});

test('waking from sleep judges staleness by the clock', async ({ owner }) => {
  await (await owner.repo('api')).run('add', { slug: 'a', title: 'Overnight', status: 'doing' });
  await owner.launch(['--hidden']);
  await expect.poll(trayLabels).toContain('api');

  await inMain(owner.app, ({ powerMonitor }) => {
    const { now } = Date;
    Date.now = () => now() + 7 * 24 * 3_600_000;
    powerMonitor.emit('resume');
  });

  await expect.poll(notificationsShown).toBe(1);
  expect(trayLabels()).toContain('api — stale');
});
