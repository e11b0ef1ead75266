import { violations } from './support/accessibility';
import { expect, test } from './support/app';

const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });

test('a brief becomes a task, and a half-written one survives a restart', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  await run('add', { slug: 'api', title: 'Design the refund API' });
  let page = await owner.launch([root]);
  await owner.button('New task').click();
  await page.keyboard.type('# Refund form\nSupport staff can refund part of an order.\n- [ ] Never above the total');
  await page.getByLabel('Priority', { exact: true }).selectOption('high');
  await page.getByRole('textbox', { name: 'Waits for' }).fill('refund');
  await page.keyboard.press('Enter');
  await shot(page, 'new');
  expect(await violations(page)).toEqual([]);
  await owner.quit();

  page = await owner.launch([root]);
  await owner.button('New task').click();
  await owner.resize(240, 180);
  await expect(owner.button('Add')).toBeInViewport({ ratio: 1 });
  await shot(page, 'new-small');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await run('show', { slug: 'refund-form' })).toMatchObject({
    task: { title: 'Refund form', priority: 'high', dependsOn: ['api'] },
    body: {
      goal: 'Support staff can refund part of an order.',
      criteria: { items: [{ text: 'Never above the total' }] },
    },
  });
});

test('parts are edited in place while an agent writes', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  await run('add', { slug: 'api', title: 'Design the refund API' });
  await run('add', { slug: 'form', title: 'Refund form', goal: 'Refunds work', criteria: ['Never above the total'] });
  const shown = () => run('show', { slug: 'form' });
  const page = await owner.launch([root]);
  await owner.row('Refund form').locator('.main').click();
  await owner.opened('Refund form');
  await shot(page, 'task');

  await owner.button('Edit: Goal').click();
  await page.keyboard.type(' for staff');
  await run('edit', { slug: 'form', goal: 'Refunds work by card', subtasks: ['Layout'] });
  await expect(page.getByRole('checkbox', { name: 'Layout' })).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Goal' })).toHaveValue('Refunds work for staff');
  await owner.button('Save').click();
  await expect(page.locator('.theirs')).toHaveText('Refunds work by card');
  await shot(page, 'collision');
  expect(await violations(page)).toEqual([]);
  await owner.button('Save mine').click();
  await expect(owner.button('Edit: Goal')).toBeVisible();

  await owner.button('Edit: Title').click();
  await page.keyboard.type(' for staff\n');
  await owner.opened('Refund form for staff');

  await owner.button('Edit: Acceptance criteria').click();
  await page.keyboard.type('\nLogged');
  await run('status', { slug: 'form', state: 'review' });
  await expect(owner.button('Accept')).toBeVisible();
  await page.keyboard.type(' always');
  await shot(page, 'review');
  await owner.button('Save').click();
  await expect(page.getByRole('checkbox', { name: 'Logged always' })).toBeVisible();

  await owner.button('Add: Waits for').click();
  await page.keyboard.type('api\n');
  await shot(page, 'waits');
  await owner.button('Save').click();
  await expect.poll(shown).toMatchObject({ task: { dependsOn: ['api'] }, body: { goal: 'Refunds work for staff' } });

  await owner.call('settings.update', { language: 'zh' });
  await owner.resize(240, 180);
  await owner.button('编辑目标').click();
  await owner.button('保存').scrollIntoViewIfNeeded();
  await expect(owner.button('保存')).toBeInViewport();
  await shot(page, 'edit-small');
});

test('the smallest panel shows the field for a message beside its button', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  await run('add', { slug: 'form', title: 'Refund form' });
  owner.settings({ language: 'zh' });
  const page = await owner.launch([root]);
  await owner.row('Refund form').locator('.main').click();
  await owner.resize(240, 180);
  const field = page.locator('.reply textarea');
  await expect(field).toHaveCSS('opacity', '1');
  await expect(field).toBeInViewport({ ratio: 1 });
  await shot(page, 'composer-small');
  expect((await field.boundingBox()).width).toBeGreaterThan(100);
});
