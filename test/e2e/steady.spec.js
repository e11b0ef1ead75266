import { filesIn, rewrite } from '../support/folders';
import { expect, hoursAgo, test } from './support/app';

/** Four reviews, `a` at the top. */
async function reviews(owner) {
  const ledger = await owner.repo('api');
  for (const [index, slug] of ['a', 'b', 'c', 'd'].entries()) {
    await ledger.run('add', { slug, title: `Task ${slug}`, status: 'review' }, hoursAgo(9 - index));
  }
  owner.settings({ notifyReviews: false });
  const closed = () => Object.keys(filesIn(ledger.root)).flatMap((path) => /archived\/(.*)\.md/.exec(path)?.[1] ?? []);
  return { ...ledger, closed };
}

/** The page marks a control as not ready in the frame after it moved, so it is asked only after that frame. */
async function settled(page) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });
  await expect(page.locator('[aria-disabled=true]')).toHaveCount(0);
}

/** The page's clock moves only when the test says, so that a slow machine does not turn a slip into a second thought. */
async function stopClock(page) {
  await settled(page);
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
}

async function startClock(page) {
  await page.evaluate(() => delete performance.now);
  await settled(page);
}

/** Rests the real pointer on a control, and returns a click at that spot, whatever is there by then. */
async function aimAt(page, control) {
  await expect(control).toBeEnabled();
  await control.hover();
  await stopClock(page);
  return async (clickCount = 1) => {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  };
}

/** Writes queue for the ledger's lock, so any decision that was wrongly taken is on disk before this one. */
const flush = (owner, root) => owner.call('note', { root, note: 'Flush' });

test('a second click approves no second proposal, and a meant one does', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  for (const title of ['Drop v1', 'Cache rates', 'Rename columns']) {
    await run('parked.add', { title, kind: 'proposal' });
  }
  const page = await owner.launch();
  const approvals = page.getByRole('button', { name: /^Approve/ });
  await expect(approvals).toHaveCount(3);
  const click = await aimAt(page, approvals.first());

  await click();
  await expect(approvals).toHaveCount(2);
  await click();
  await startClock(page);
  // The system decides how slow a double click may be.
  await click(2);
  await flush(owner, root);
  await expect(approvals).toHaveCount(2);

  await approvals.first().click();
  await expect(approvals).toHaveCount(1);
});

test('a row that an agent has just moved takes no click, and one that stayed takes it at once', async ({ owner }) => {
  const { root, run, closed } = await reviews(owner);
  const page = await owner.launch();
  const click = await aimAt(page, owner.button('Accept: Task b'));

  await run('status', { slug: 'b', state: 'doing' });
  await expect(owner.row('Task b')).toHaveCount(0);
  await click();
  await owner.button('Accept: Task a').click();

  await expect(owner.row('Task a')).toHaveCount(0);
  await flush(owner, root);
  expect(closed()).toEqual(['a']);
});

test('a banner that pushes the list down moves no Accept under a click', async ({ owner }) => {
  const { root, closed } = await reviews(owner);
  const page = await owner.launch([root]);
  await owner.resize(380, 800);
  const click = await aimAt(page, owner.button('Accept: Task b'));
  const { x, y, width, height } = await owner.button('Accept: Task b').boundingBox();
  await page.mouse.move(x + width / 2, y + 2);

  rewrite(root, '_todo/todo.md', (text) => text.replace('[review] d', '[todo] d'));
  await expect(page.locator('.banner')).toBeVisible();
  const pushed = await owner.button('Accept: Task a').boundingBox();
  expect(y + 2 - pushed.y).toBeGreaterThan(0);
  expect(y + 2 - pushed.y).toBeLessThan(height);
  await click();

  await flush(owner, root);
  expect(closed()).toEqual([]);
});

test('the next task is not accepted by a second click, or by a doubled or held key', async ({ owner }) => {
  const { root, closed } = await reviews(owner);
  const page = await owner.launch();
  const shows = (title) => expect(page.getByRole('article', { name: title })).toBeVisible();
  await owner.row('Task a').locator('.main').click();
  await owner.opened('Task a');
  const click = await aimAt(page, owner.button('Accept'));

  await click();
  await shows('Task b');
  await click();
  await flush(owner, root);
  expect(closed()).toEqual(['a']);

  await startClock(page);
  await aimAt(page, owner.button('Accept'));
  await page.keyboard.press('a');
  await shows('Task c');
  await page.keyboard.down('a');
  await startClock(page);
  await expect(owner.button('Accept')).toBeEnabled();
  await page.waitForTimeout(500);
  await page.keyboard.down('a');
  await page.keyboard.up('a');
  await flush(owner, root);
  expect(closed()).toEqual(['a', 'b']);

  // Moving on purpose leaves nothing to wait for.
  await stopClock(page);
  await page.keyboard.press('j');
  await shows('Task d');
  await page.keyboard.press('a');
  await expect.poll(closed).toEqual(['a', 'b', 'd']);
});

test('a toast or a menu that opens, and a row that a dialog uncovers, take no click meant for something else', async ({
  owner,
}) => {
  const { root, closed } = await reviews(owner);
  const page = await owner.launch();
  const clickOn = async (control) => {
    const { x, y, width, height } = await control.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  const click = await aimAt(page, owner.button('Accept: Task a'));
  await click();
  await clickOn(owner.button('Undo'));
  await flush(owner, root);
  expect(closed()).toEqual(['a']);

  await startClock(page);
  await owner.button('Dismiss').click();
  await expect(owner.button('Accept: Task b')).toBeEnabled();
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option').first()).toBeEnabled();
  await stopClock(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await clickOn(owner.button('Accept: Task b'));

  await owner.row('Task b').locator('.main').click();
  await owner.button('Task actions').click();
  await clickOn(page.getByRole('option', { name: 'Drop the task' }));
  await expect(page.getByRole('option', { name: 'Drop the task' })).toBeVisible();
  await flush(owner, root);
  expect(closed()).toEqual(['a']);
});
