import { join } from 'node:path';
import { strings } from '../../renderer/strings';
import { rewrite } from '../support/folders';
import { violations } from './support/accessibility';
import { layoutFaults } from './support/layout';
import { expect, test } from './support/app';
import { busyWorkspace } from './support/workspace';

const MEMORY_FILE = ['4', { row: /Project memory|项目记忆/ }];
const titled = (title) => `.list .bar h2:text-is("${title}")`;
const dialog = (title) => `dialog[aria-label="${title}"]`;
const article = (title) => `article[aria-label*="${title}"]`;
const tab = (title) => `.tab[aria-current]:has-text("${title}")`;

/**
 * Each view, something that only it shows, and the steps that lead to it. `t` is the panel's text. With SHOTS set to a
 * folder, a screenshot of each is saved there.
 */
const viewsIn = (t) => ({
  inbox: [tab(t.tabs.inbox), '1'],
  news: [titled(t.news), 'w'],
  tasks: [tab(t.tabs.tasks), '2'],
  task: [article('Never refund more'), '2', { row: 'Never refund more' }],
  blocked: [article('Rotate the payment'), '2', { row: 'Rotate the payment' }],
  graph: ['.node', 'g'],
  activity: [titled(t.activity), 'l'],
  closed: [titled(t.closedTasks), 'c'],
  record: [`${article('Idempotency keys')} .record`, 'c', { row: 'Idempotency keys' }],
  palette: [`${dialog(t.searchEverything)} .option:has-text("Never refund")`, '2', 'Control+k', { type: 'refund' }],
  switcher: [dialog(t.switchRepository), '2', 'Control+p'],
  add: [dialog(t.newTaskIn('billing-api')), '2', 'n'],
  repair: [`${dialog(t.checkLedger)} .primary`, '2', { click: '.banner button' }],
  keys: [dialog(t.keys.title), '2', '?'],
  settings: [titled(t.settings.title), 'Control+,'],
  hosts: ['.group', 'Control+,', { scroll: '.group button[aria-label$="Claude Code"]' }],
  about: ['.foot', 'Control+,', { scroll: '.foot' }],
  connect: [
    'dialog[aria-label*="Claude Code"] .primary',
    'Control+,',
    { click: '.group button[aria-label$="Claude Code"]' },
  ],
  agents: [titled(t.agents.title), 'o'],
  agent: ['.detail article', 'o', { click: '.list .row .main' }],
  plan: ['.plan', '2', { click: '.agents button' }],
  parked: [tab(t.tabs.parked), '3'],
  item: [article('Drop support'), '3', { row: 'Drop support' }],
  memory: [tab(t.tabs.memory), '4'],
  file: ['.detail :text("Money is always whole cents")', ...MEMORY_FILE],
  history: [
    `.detail select[aria-label="${t.memory.history}"]`,
    ...MEMORY_FILE,
    { click: '.detail .bar button:nth-of-type(2)' },
  ],
  editor: ['.cm-editor', ...MEMORY_FILE, { click: '.detail .bar button:nth-of-type(3)' }],
});

/** A list draws only the rows near the screen, so in a small panel it is scrolled until the row is there. */
async function openRow(owner, label) {
  const row = owner.row(label).first();
  async function scrollOn() {
    if (await row.count()) return true;
    await owner.page
      .locator('.list .fill > div')
      .first()
      .evaluate((list) => {
        const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
        list.scrollTop = isAtEnd ? 0 : list.scrollTop + 120;
      });
    return false;
  }
  await expect.poll(scrollOn, { intervals: [100] }).toBe(true);
  await row.locator('.main').click();
}

async function visit(owner, steps) {
  const { page } = owner;
  if (await page.locator('dialog').count()) await page.keyboard.press('Escape');
  await page.evaluate(() => document.activeElement.blur());
  for (const step of steps) {
    if (step.row) await openRow(owner, step.row);
    else if (step.click) await page.locator(step.click).first().click();
    else if (step.scroll) await page.locator(step.scroll).first().scrollIntoViewIfNeeded();
    else if (step.type) await page.keyboard.type(step.type);
    else await page.keyboard.press(step);
  }
  await page.mouse.move(1, 1);
  await page.waitForTimeout(500);
}

const looks = [
  ['light', 'en', 380, 560],
  ['dark', 'zh', 380, 560],
  ['dark', 'en', 900, 700],
  ['light', 'zh', 900, 700],
  ['light', 'en', 240, 180],
  ['light', 'zh', 240, 180],
];

for (const [theme, language, width, height] of looks) {
  test(`every view is accessible and fits: ${theme}, ${language}, ${width}×${height}`, async ({ owner }) => {
    const { root } = (await busyWorkspace(owner))['billing-api'];
    rewrite(root, '_todo/todo.md', (text) => text.replace('[todo] tax-rates', '[doing] tax-rates'));
    owner.settings({ theme, language, notifyReviews: false, notifyStale: false });
    const page = await owner.launch([root]);
    await owner.resize(width, height);

    for (const [name, [sign, ...steps]] of Object.entries(viewsIn(strings[language]))) {
      // A short panel leaves the agents' strip out. Their plans are in the agent's own view.
      if (name === 'plan' && height < 320) continue;
      await visit(owner, steps);
      await expect(page.locator(sign).first(), `${name} opens`).toBeVisible();
      if (process.env.SHOTS) {
        await page.screenshot({ path: join(process.env.SHOTS, `${theme}-${language}-${width}-${name}.png`) });
      }
      expect.soft(await violations(page), name).toEqual([]);
      expect.soft(await layoutFaults(page), name).toEqual([]);
      expect.soft(await page.evaluate(() => document.body.scrollWidth), name).toBe(width);
    }
  });
}

test('the sample’s inbox and a review beside its diff, as the README shows them', async ({ owner }) => {
  owner.settings({ theme: 'light' });
  const page = await owner.launch();
  async function shoot(name) {
    // A row under the pointer would show its buttons in place of its age.
    await page.mouse.move(0, 0);
    if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  }
  await owner.button('Try the sample workspace').click();
  await expect(page.getByText('1 waiting · 1 working · 2 idle')).toBeVisible({ timeout: 60_000 });
  await owner.resize(420, 440);
  await expect(owner.row('Ship orders')).toContainText('+');
  await expect(owner.row('Record a reason')).toBeInViewport();
  await shoot('inbox');

  await owner.resize(1000, 900);
  await owner.row('Ship orders').click();
  await owner.opened('Ship orders of $50 or more free');
  await expect(page.locator('.code.added').first()).toBeInViewport();
  await expect(owner.row('Never refund')).toBeInViewport();
  await shoot('review');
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

  await expect(page.locator('.row').first()).toBeVisible();
  const pointerWhileScrolling = await page.locator('.list .virtual').evaluate(async (list) => {
    const seen = new Set();
    for (const step of [...Array(10).fill(20), ...Array(10).fill(-20)]) {
      list.scrollTop += step;
      await new Promise(requestAnimationFrame);
      seen.add(getComputedStyle(list.querySelector('.row')).pointerEvents);
    }
    return [...seen];
  });
  expect(pointerWhileScrolling).toEqual(['auto']);

  await owner.button('50 Review').click();
  await expect(owner.row('Task 10 with')).toBeInViewport();
  expect(await page.locator('.row').count()).toBeLessThan(50);
  await shoot('list');

  await owner.resize(240, 180);
  for (const name of ['50 Doing', '50 Blocked', 'Hide the panel', 'Settings']) {
    await expect(owner.button(name)).toBeInViewport({ ratio: 1 });
  }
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
