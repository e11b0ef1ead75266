import { join } from 'node:path';
import { agentIn } from '../support/agents-at-work';
import { commitAll, read } from '../support/folders';
import { agentOf } from '../support/hooks';
import { expect, hoursAgo, test } from './support/app';

const LONG_AGO = hoursAgo(7 * 24);

test('each stale row offers what would resolve it', async ({ owner }) => {
  owner.settings({ theme: 'light', notifyReviews: false, notifyStale: false });
  const api = await owner.repo('billing-api');
  const { root, run } = api;
  commitAll(root);
  await run('add', { slug: 'fee', title: 'Raise the fee', status: 'review' }, hoursAgo(30));
  await run('add', { slug: 'docs', title: 'Announce the fee', depends_on: ['fee'] });
  await run('add', { slug: 'key', title: 'Rotate the key', status: 'blocked', blocker: 'Which account?' });
  await run('add', { slug: 'tax', title: 'Tax tables', status: 'doing' }, LONG_AGO);
  await run('add', { slug: 'pdf', title: 'PDF invoices', status: 'doing' }, LONG_AGO);
  const idle = await agentIn({ ...api, ...LONG_AGO }, 'idle');
  await idle.start('retry');
  const drifter = await agentIn({ ...api, now: Date.now }, 'drifter');
  for (const path of ['a', 'b', 'c']) await drifter.write(path, 'text');
  await drifter.send('SessionEnd');
  // The first session is opened again, and does nothing.
  await agentOf({ root, env: owner.env }, 'idle').start('resume');
  const page = await owner.launch();
  const shot = (name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `stale-${name}.png`) });
  async function resolve(label, remedy) {
    await owner.button(`Resolve: ${label}`).click();
    await page.getByRole('option', { name: remedy }).click();
  }

  await expect(owner.row('billing-api')).toContainText('Behind: 3 edits with no task');
  await expect(owner.button('Resume: billing-api')).toBeVisible();
  await expect(owner.row('Raise the fee')).toContainText('Waiting');
  await expect(owner.row('Tax tables')).toContainText('Stalled 7d');
  await shot('inbox');

  await resolve('Tax tables', 'Snooze for a day');
  await expect(owner.row('Tax tables')).toHaveCount(0);
  await shot('snoozed');
  await page.getByRole('button', { name: 'Snoozed: Tax tables' }).click();
  await page.getByRole('option', { name: 'Tax tables' }).click();
  await expect(owner.row('Tax tables')).toBeVisible();

  await resolve('billing-api', 'Dismiss');
  await expect(owner.row('billing-api')).toHaveCount(0);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(owner.row('billing-api')).toBeVisible();

  await owner.button('Nudge: Task retry').click();
  await expect.poll(() => read(root, '_todo/tasks/retry.md')).toContain('This task has gone quiet');
  await expect(owner.button('Nudge: Task retry')).toHaveCount(0);

  await owner.button('Back to To do: Tax tables').click();
  await expect.poll(() => read(root, '_todo/tasks/tax.md')).toContain('status: "todo"');

  await resolve('PDF invoices', 'Drop');
  await page.getByRole('dialog').getByRole('textbox').fill('Not needed');
  await page.getByRole('dialog').getByRole('button', { name: 'Drop' }).click();
  await expect(owner.row('PDF invoices')).toHaveCount(0);
  expect(read(root, '_todo/archived/pdf.md')).toContain('Not needed');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect((await run('inbox')).undelivered.map(({ slug }) => slug)).not.toContain('pdf');

  await page.keyboard.press('2');
  const colourOf = (label) => owner.row(label).locator('.glyph svg').getAttribute('style');
  expect(await colourOf('Rotate the key')).toContain('--blocked');
  expect(await colourOf('Announce the fee')).not.toContain('--blocked');
  await shot('tasks');
  commitAll(root);
  await expect(page.locator('.banner')).toHaveCount(0);
});
