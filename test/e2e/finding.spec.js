import { join } from 'node:path';
import { expect, test } from './support/app';

const shoot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

test('a log hit opens its own entry, which opens its task, and search says when there is more', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  await run('add', { slug: 'cart', title: 'Fix the cart' });
  for (let index = 0; index < 130; index++) {
    await run('note', { slug: 'cart', note: index === 15 ? 'The needle' : `Straw ${index}` });
  }
  const page = await owner.launch([root]);
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('straw');
  await expect(page.getByRole('dialog')).toContainText('More than 30 results');
  await shoot(page, 'more-results');
  await page.getByRole('combobox').fill('needle');
  await page.getByRole('option', { name: /^The needle/ }).click();

  const marked = page.locator('.list button[aria-current=true]');
  await expect(marked).toContainText('The needle');
  await expect(marked).toBeInViewport({ ratio: 1 });
  await shoot(page, 'marked-entry');
  await marked.click();
  await owner.opened('Fix the cart');
  await expect(page.locator('.byline').last()).toHaveText(/An agent.*\d:\d\d/);
  await shoot(page, 'progress');

  await page.keyboard.press('r');
  await page.getByRole('dialog').getByRole('textbox').fill('Never mind');
  await owner.button('Cancel').click();
  await page.keyboard.press('r');
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('Fix the cart');
});

test('the header names the open task’s repository, a toast covers and moves nothing, and a removal is undone', async ({
  owner,
}) => {
  await owner.repo('oss/api');
  const { run } = await owner.repo('work/api');
  await run('add', { slug: 'cart', title: 'Fix the cart', status: 'review' });
  const page = await owner.launch();
  const header = page.locator('header h1');
  await expect(header).toHaveText('All repositories');
  await owner.row('Fix the cart').locator('.main').click();
  await owner.opened('Fix the cart');
  await expect(header).toHaveText('work/api');

  const accept = await owner.button('Accept').boundingBox();
  await owner.choose('Control+k', 'Remove from the list');
  await expect(page.locator('.toast')).toContainText('Removed oss/api');
  await expect(header).toHaveText('api');
  const toast = await page.locator('.toast').boundingBox();
  const article = await page.getByRole('article').boundingBox();
  expect(toast.y).toBeGreaterThanOrEqual(article.y + article.height - 1);
  expect(toast.y + toast.height).toBeLessThanOrEqual(accept.y);
  expect(await owner.button('Accept').boundingBox()).toEqual(accept);
  await shoot(page, 'toast');
  await owner.button('Undo').click();
  await expect(header).toHaveText('work/api');
});
