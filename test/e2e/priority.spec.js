import { expect, test } from './support/app';

test('a priority set from a task’s actions or the palette moves and marks its row', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  await run('add', { slug: 'cart', title: 'Fix the cart', subtasks: ['Rounding'] });
  await run('add', { slug: 'docs', title: 'Tidy the docs', priority: 'low' });
  await run('add', { slug: 'search', title: 'Speed up search', priority: 'high' });
  await run('add', { slug: 'tax', title: 'Add the tax' });
  const page = await owner.launch([root]);
  await owner.resize(900, 520);
  const labels = page.locator('.list .row .label');
  await expect(labels).toHaveText(['Speed up search', 'Fix the cart', 'Add the tax', 'Tidy the docs']);

  await owner.row('Add the tax').locator('.main').click();
  await owner.opened('Add the tax');
  await owner.choose('!', 'Urgent');
  await expect(labels.first()).toHaveText('Add the tax');
  await expect(owner.row('Add the tax').getByRole('img', { name: 'Priority: Urgent' })).toBeVisible();
  await expect(owner.button('Priority: Urgent')).toBeVisible();
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/priority.png` });

  await owner.choose('Control+k', 'Priority: Low');
  await expect(labels.last()).toHaveText('Add the tax');
  expect((await run('show', { slug: 'tax' })).task.priority).toBe('low');
});
