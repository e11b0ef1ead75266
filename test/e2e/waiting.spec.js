import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { strings } from '../../renderer/strings';
import { commitAll, read, write } from '../support/folders';
import { agentOf, OURS } from '../support/hooks';
import { bin, node } from '../support/processes';
import { violations } from './support/accessibility';
import { expect, test } from './support/app';
import { clickTrayItem, tool, trayLabels, trayProperty } from './support/desktop';

/** While the desktop holds notifications back none expires, so one that goes was withdrawn. */
const holdNotifications = (isHeld) => tool('dunstctl', 'set-paused', isHeld);
const notificationsHeld = () => Number(tool('dunstctl', 'count', 'waiting'));

test.afterEach(() => {
  if (process.platform === 'linux') holdNotifications(false);
});

/** A session in a folder with no ledger. */
async function strayAgent(owner, name, id = name, host = 'claude') {
  const root = join(owner.folder, name);
  mkdirSync(root, { recursive: true });
  const agent = agentOf({ root, env: owner.env }, id, host);
  await agent.prompt();
  return agent;
}

async function agentOn(owner, { root, run }, slug, title) {
  const agent = agentOf({ root, env: owner.env }, slug);
  await agent.prompt();
  await run('claim', { slug, title }, { session: slug, cwd: root });
  await agent.after(`${OURS}todo_start`, { slug });
  return agent;
}

/** Resolves to the decision that the host is given. */
async function askPermission(owner, id, command) {
  const event = { hook_event_name: 'PermissionRequest', tool_name: 'Bash', tool_input: { command } };
  const input = JSON.stringify({ session_id: id, ...event });
  const { stdout } = await node([bin(), 'hook', 'claude'], { input, env: owner.env });
  return JSON.parse(stdout || '{}').hookSpecificOutput?.decision.behavior;
}

test('a permission prompt is answered from the Inbox, with no repository listed', async ({ owner }) => {
  const page = await owner.launch();
  await strayAgent(owner, 'scratch');
  await expect(page.getByRole('button', { name: '1 working' })).toBeVisible();

  await owner.resize(240, 180);
  const first = askPermission(owner, 'scratch', 'echo <b>safe</b> \u202Efdp.exe');
  await owner.row('scratch').locator('.main').click();
  await expect(page.locator('pre')).toHaveText('echo <b>safe</b> U+202Efdp.exe');
  await expect(page.locator('pre')).toBeInViewport();
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, 'smallest-permission.png') });
  await owner.button('Deny').click();
  expect(await first).toBe('deny');
  await expect(owner.button('Deny')).toHaveCount(0);

  const second = askPermission(owner, 'scratch', `ls${'\n'.repeat(80)}npm publish`);
  await expect(owner.button('Allow once')).toBeEnabled();
  await expect(owner.button('Allow once')).not.toBeInViewport();
  // The first press only brings the end of the command into view.
  await page.keyboard.press('y');
  await expect(owner.button('Allow once')).toBeInViewport();
  expect((await owner.call('agents', {})).value.agents[0].waiting.requestId).toBeDefined();
  // A new button is marked as unsettled only at the next frame, so the look above may have come too early.
  await expect(owner.button('Allow once')).toBeEnabled();
  await page.keyboard.press('Shift');
  await page.keyboard.press('y');
  expect(await second).toBe('allow');
});

test('a question leads the tray, notifies, and is answered from the panel', async ({ owner }) => {
  test.skip(process.platform !== 'linux', 'It looks at the Linux desktop from outside.');
  tool('dunstctl', 'close-all');
  holdNotifications(true);
  const page = await owner.launch(['--hidden']);
  const agent = await strayAgent(owner, 'scratch');
  await agent.stop('Should I keep <b> & the cache?');

  await expect.poll(() => trayLabels()[0]).toBe('Waiting for you');
  expect(trayLabels()[1]).toMatch(/^scratch · Claude Code · \w+ — Should I keep <b> & the cache\?$/);
  expect(trayProperty('ToolTip')).toContain('1 waiting for you');
  await expect.poll(notificationsHeld, { timeout: 40_000 }).toBe(1);

  clickTrayItem(trayLabels()[1]);
  await page.getByRole('textbox', { name: 'Your answer' }).fill('Keep it');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('status')).toContainText('Sent.');
  await expect.poll(notificationsHeld).toBe(0);
  await expect.poll(() => trayLabels()[0]).toBe('Show/Hide Ledgerbar');
  expect(JSON.parse((await node([bin(), 'inbox', '--json'], { env: owner.env })).stdout).agents).toEqual([]);
  expect(await agent.prompt()).toContain('Keep it');
  await expect(page.getByRole('button', { name: /Keep it/ })).toContainText('Delivered');
});

test('an option answers a task, and an undelivered message is handed over or withdrawn', async ({ owner }) => {
  const api = await owner.repo('api');
  const asking = await agentOn(owner, api, 'keys', 'Rotate the keys');
  await api.run('ask', { slug: 'keys', question: 'Which store?', options: ['Vault', 'KMS'] }, { session: 'keys' });
  await asking.stop('Which store?');
  const ended = await agentOn(owner, api, 'hooks', 'Webhooks');
  await api.run('submit', { slug: 'hooks', summary: 'Done' }, { session: 'hooks' });
  await ended.send('SessionEnd');
  const page = await owner.launch();
  const status = page.getByRole('status');

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('All repositories');
  await expect(page.locator('.list h2')).toHaveText([/Waiting for you\s+1/, /To review\s+1/]);
  await owner.row('Rotate the keys').locator('.main').click();
  await page.getByRole('textbox').fill('In the EU region');
  await owner.button('KMS').click();
  await owner.opened('Webhooks');
  expect(read(api.root, '_todo/tasks/keys.md')).toMatch(/KMS\s+In the EU region/);
  expect(await asking.prompt()).toContain('In the EU region');

  await page.getByRole('textbox').fill('Retry on 503');
  await owner.button('Send back').click();
  await expect(status).toContainText('Sent back. Its session has ended, so it waits in the Inbox.');
  await api.run('tell', { slug: 'hooks', text: 'Never mind the logs' }, { caller: 'panel' });
  await expect(page.locator('.list h2')).toHaveText([/Not delivered\s+2/]);
  await owner.row('Webhooks').last().locator('.main').click();
  await owner.button('Withdraw').click();

  await expect(owner.row('Webhooks')).toHaveCount(1);
  await owner.row('Webhooks').locator('.main').click();
  await owner.button('Copy command').click();
  await expect.poll(() => owner.clipboard()).toMatch(/claude.*--resume.*hooks/);
  await page.keyboard.press('h');
  await page.getByRole('option', { name: /Rotate the keys/ }).click();
  await expect(status).toContainText('The agent gets it at its next step.');
  await expect(owner.button('Copy command')).toHaveCount(0);
  const told = await asking.edit();
  expect(told).toContain('Retry on 503');
  expect(told).not.toContain('Never mind');
});

for (const [theme, language] of [
  ['light', 'en'],
  ['dark', 'zh'],
]) {
  test(`the agents' views are accessible and fit: ${theme}, ${language}`, async ({ owner }) => {
    const t = strings[language];
    const api = await owner.repo('billing-api');
    write(api.root, 'README.md', 'Billing\n');
    commitAll(api.root, 'Start');
    owner.settings({ theme, language, notifyReviews: false });
    const page = await owner.launch();

    const retries = await agentOn(owner, api, 'retries', 'Webhook retries');
    const permission = askPermission(owner, 'retries', 'npm run build && npm publish --access public --tag next\u200B');
    const asking = await agentOn(owner, api, 'keys', 'Rotate the payment keys');
    const question = {
      question: 'Where should the new keys be kept?',
      options: ['In Vault, beside the old ones', 'KMS'],
    };
    await api.run('ask', { slug: 'keys', ...question }, { session: 'keys' });
    await asking.stop();
    const working = await agentOn(owner, api, 'invoices', 'Invoices as PDF');
    await working.stop('The template renders. Page breaks are next.');
    await working.prompt();
    for (const [title, status] of [
      ['Pick a library', 'completed'],
      ['Break long tables', 'in_progress'],
    ]) {
      await api.run('plan.write', { action: 'add', title, status }, { session: 'invoices' });
    }
    await (await strayAgent(owner, 'dotfiles', 'idle', 'codex')).stop('The prompt now shows the branch.');
    await (await strayAgent(owner, 'scratch')).send('StopFailure', { error: 'API Error: 529 Overloaded' });
    await (await agentOn(owner, api, 'taxes', 'Tax rates by region')).send('SessionEnd');
    await api.run('tell', { slug: 'taxes', text: 'Round half to even, as the bank does' }, { caller: 'panel' });
    await api.run('add', { slug: 'refunds', title: 'Never refund more than was paid', status: 'review' });

    const views = {
      inbox: ['1', undefined, `.list :text("${t.inbox.waiting}")`],
      permission: ['1', 'Webhook retries', 'pre mark'],
      options: ['1', 'Rotate the payment', '.choice'],
      error: ['1', 'scratch', '.card'],
      message: ['1', 'Tax rates', '.choice'],
      agents: ['o', undefined, `.bar :text-is("${t.agents.title}")`],
      agent: ['o', 'Invoices as PDF', '.detail li'],
    };
    for (const [width, height] of [
      [380, 560],
      [240, 180],
    ]) {
      for (const [name, [key, label, sign]] of Object.entries(views)) {
        await owner.resize(380, 560);
        await page.keyboard.press(key);
        if (label) await owner.row(label).locator('.main').click();
        await owner.resize(width, height);
        await page.mouse.move(1, 1);
        await expect(page.locator(sign).first(), `${name} opens`).toBeVisible();
        if (process.env.SHOTS) {
          await page.screenshot({ path: join(process.env.SHOTS, `${theme}-${width}-${name}.png`) });
        }
        expect.soft(await violations(page), name).toEqual([]);
        expect.soft(await page.evaluate(() => document.body.scrollWidth), name).toBe(width);
      }
    }
    // The hook that waits for an answer must be gone before its folder is removed.
    await retries.send('SessionEnd');
    expect(await permission).toBeUndefined();
  });
}
