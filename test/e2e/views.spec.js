import axe from 'axe-core';
import { join } from 'node:path';
import { rewrite } from '../support/folders';
import { expect, test } from './support/app';
import { busyWorkspace } from './support/workspace';

/** Each view, and the keys that lead to it. With SHOTS set to a folder, a screenshot of each is saved there. */
const views = {
  inbox: ['1'],
  news: ['w'],
  tasks: ['2'],
  task: ['2', { row: 'Never refund more' }],
  blocked: ['2', { row: 'Rotate the payment' }],
  graph: ['g'],
  activity: ['l'],
  closed: ['c'],
  record: ['c', { row: 'Idempotency keys' }],
  palette: ['2', 'Control+k', { type: 'refund' }],
  switcher: ['2', 'Control+p'],
  add: ['2', 'n'],
  repair: ['2', { click: '.banner button' }],
  keys: ['2', '?'],
  settings: ['Control+,'],
  connect: ['Control+,', { click: '.group button' }],
  plan: ['2', { click: '.agents button' }],
  parked: ['3'],
  item: ['3', { row: 'Drop support' }],
  memory: ['4'],
  file: ['4', { row: /Project memory|项目记忆/ }],
  history: ['4', { row: /Project memory|项目记忆/ }, { click: '.detail .bar button:nth-of-type(2)' }],
  editor: ['4', { row: /Project memory|项目记忆/ }, { click: '.detail .bar button:nth-of-type(3)' }],
};

async function visit(owner, steps) {
  const { page } = owner;
  if (await page.locator('dialog').count()) await page.keyboard.press('Escape');
  await page.evaluate(() => document.activeElement.blur());
  for (const step of steps) {
    if (step.row) await owner.row(step.row).first().locator('.main').click();
    else if (step.click) await page.locator(step.click).first().click();
    else if (step.type) await page.keyboard.type(step.type);
    else await page.keyboard.press(step);
  }
  await page.mouse.move(1, 1);
  await page.waitForTimeout(500);
}

async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run());
  return results.violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 120) + node.failureSummary).join(' | ')}`,
  );
}

const looks = [
  ['light', 'en', 380, 560],
  ['dark', 'zh', 380, 560],
  ['dark', 'en', 900, 700],
  ['light', 'zh', 900, 700],
];

for (const [theme, language, width, height] of looks) {
  test(`every view is accessible and fits: ${theme}, ${language}, ${width}×${height}`, async ({ owner }) => {
    const { root } = (await busyWorkspace(owner))['billing-api'];
    rewrite(root, '_todo/todo.md', (text) => text.replace('[todo] tax-rates', '[doing] tax-rates'));
    owner.settings({ theme, language, notifyReviews: false, notifyStale: false });
    const page = await owner.launch([root]);
    await owner.resize(width, height);

    for (const [name, steps] of Object.entries(views)) {
      await visit(owner, steps);
      if (process.env.SHOTS)
        await page.screenshot({ path: join(process.env.SHOTS, `${theme}-${language}-${width}-${name}.png`) });
      expect.soft(await violations(page), name).toEqual([]);
      expect.soft(await page.evaluate(() => document.body.scrollWidth), name).toBe(width);
    }
  });
}

test('a review beside its diff, as the README shows it', async ({ owner }) => {
  await busyWorkspace(owner);
  owner.settings({ theme: 'light', notifyReviews: false, notifyStale: false });
  const page = await owner.launch();
  await owner.resize(1000, 790);
  await visit(owner, [{ row: 'Never refund more' }]);

  await expect(page.locator('.code.added').first()).toBeInViewport();
  await expect(owner.row('Fix cart total rounding')).toBeInViewport();
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, 'panel.png') });
});

test('the smallest panel keeps its counts and footer, with 200 long tasks', async ({ owner }) => {
  const { root, run } = await owner.repo('a-repository-with-a-very-long-name-indeed');
  const states = ['doing', 'todo', 'review', 'blocked'];
  for (let index = 0; index < 200; index++) {
    const depends_on =
      index % 2 && index > 8 ? [`task-${index - 7}`, `task-${index - (index % 6 ? 2 : 4)}`] : undefined;
    await run('add', {
      slug: `task-${index}`,
      title: `Task ${index} ${'with a long label 很长的名称 '.repeat(8)}`,
      status: states[index % 4],
      depends_on,
    });
  }
  const page = await owner.launch([root]);
  const shoot = (name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `many-${name}.png`) });

  await owner.button('50 Review').click();
  await expect(owner.row('Task 10 with')).toBeInViewport();
  expect(await page.locator('.row').count()).toBeLessThan(50);
  await shoot('list');

  await owner.resize(240, 180);
  for (const name of ['50 Doing', '50 Blocked', 'Hide the panel', 'Settings'])
    await expect(owner.button(name)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('button', { name: /^Activity/ })).toBeInViewport({ ratio: 1 });
  await shoot('small');
  await owner.row('Task 10 with').locator('.main').click();
  await expect(owner.button('Accept')).toBeInViewport({ ratio: 1 });
  await shoot('small-task');

  await owner.resize(900, 700);
  await page.keyboard.press('g');
  await expect(page.locator('.node').first()).toBeAttached();
  await shoot('graph');
});
