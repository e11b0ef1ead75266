import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app';

test('the first run offers the sample, which can be reviewed and then removed with one click', async ({ owner }) => {
  const page = await owner.launch();
  async function shoot(name) {
    if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  }
  await shoot('welcome');

  await owner.button('Try the sample workspace').click();

  await expect(owner.row('Add sales tax')).toContainText('shop (sample)', { timeout: 60_000 });
  await expect(owner.row('Record a reason')).toContainText('Support cannot tell why an order');
  await expect(page.getByText('1 waiting · 1 working · 2 idle')).toBeVisible();
  await expect(page.getByText('Needs repair')).toHaveCount(0);
  await shoot('sample-inbox');

  await page.keyboard.press('2');
  await expect(owner.row('Export orders')).toBeVisible();
  await shoot('sample-tasks');
  await owner.row('add-gift-cards').locator('.main').click();
  await expect(page.getByRole('article', { name: 'add-gift-cards' })).toBeVisible();
  await expect(owner.button('Remove the sample')).toBeVisible();

  // The first run is about the owner's own work, of which the sample's agents are no part.
  await owner.choose('ControlOrMeta+k', 'Get started');
  await owner.button('First session').click();
  await expect(page.getByText('No agent is connected yet')).toBeVisible();
  await expect(owner.button('Remove the sample')).toHaveCount(0);
  await owner.button('Done').click();

  await page.keyboard.press('o');
  await expect(owner.row('Email a receipt')).toContainText('Sample agent');
  await shoot('sample-agents');
  await page.keyboard.press('1');
  await owner.row('Never refund').click();
  await owner.opened('Never refund more than was paid');
  await expect(page.getByText('cents are left').first()).toBeVisible();
  await shoot('sample-review');

  const root = join(owner.home, 'sample-workspace', 'shop');
  await owner.call('tell', { root, slug: 'refund-limit', text: 'Thanks' });
  await expect(page.getByRole('button', { name: /^Thanks Sample only/ })).toBeVisible();
  await shoot('sample-message');

  await owner.button('Remove the sample').click();

  await expect(owner.button('Try the sample workspace')).toBeVisible();
  await expect(page.getByText('Removed the sample and its files')).toBeVisible();
  expect(existsSync(join(owner.home, 'sample-workspace'))).toBe(false);
  await expect.poll(async () => (await owner.call('agents', {})).value.agents).toEqual([]);
  await shoot('sample-removed');
});
