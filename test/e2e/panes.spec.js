import { inMain } from '../support/in-main';
import { expect, test } from './support/app';

/** Makes every view that shows a time of day throw, and returns the way to mend it. */
async function breakDates(page) {
  const original = await page.evaluateHandle(() => Date.prototype.toLocaleString);
  await page.evaluate(() => {
    Date.prototype.toLocaleString = () => {
      throw new RangeError('Invalid time value');
    };
  });
  return () =>
    original.evaluate((working) => {
      Date.prototype.toLocaleString = working;
    });
}

async function launchWithTask(owner) {
  const { root, run } = await owner.repo('shop');
  await run('add', { slug: 'cart', title: 'Fix the cart', status: 'doing' });
  await run('note', { slug: 'cart', note: 'Rounding is wrong' });
  const page = await owner.launch([root]);
  await owner.resize(900, 700);
  return page;
}

test('a task that cannot be drawn leaves the list working, and can be tried again', async ({ owner }) => {
  const page = await launchWithTask(owner);
  const mend = await breakDates(page);

  await owner.row('Fix the cart').locator('.main').click();
  await expect(page.locator('.detail')).toContainText('This could not be shown');
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/pane-failed.png` });
  await owner.ledger('shop').run('add', { slug: 'tax', title: 'Add the tax' });
  await expect(owner.row('Add the tax')).toBeVisible();

  await mend();
  await owner.button('Try again').click();
  await expect(page.getByRole('article', { name: 'Fix the cart' })).toContainText('Rounding is wrong');
});

test('a list that cannot be drawn can be left, and does not spoil the next', async ({ owner }) => {
  const page = await launchWithTask(owner);
  await breakDates(page);

  await page.keyboard.press('l');
  await expect(page.locator('.list')).toContainText('This could not be shown');
  await owner.button('Back').click();
  await expect(owner.row('Fix the cart')).toBeVisible();
});

test('a dialog opened just as another closes stays open', async ({ owner }) => {
  const { root } = await owner.repo('api');
  const page = await owner.launch([root]);
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('dialog')).toBeVisible();

  await page.evaluate(async () => {
    const palette = document.querySelector('dialog');
    const closed = new Promise((resolve) => palette.addEventListener('close', resolve));
    palette.close();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'p', ctrlKey: true, bubbles: true }));
    await closed;
  });
  await expect(page.getByRole('dialog', { name: 'Switch repository' })).toBeVisible();
});

test('a size that is set before the panel first appears is kept', async ({ owner }) => {
  const page = await owner.launch(['--hidden']);
  await owner.call('shell.resize', { width: 900, height: 700 });
  await inMain(owner.app, ({ app }) => void app.emit('activate'));
  await owner.shown();
  await expect.poll(() => page.evaluate(() => [innerWidth, innerHeight])).toEqual([900, 700]);
});
