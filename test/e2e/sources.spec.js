import { join } from 'node:path';
import { git, read, write } from '../support/folders';
import { violations } from './support/accessibility';
import { expect, test } from './support/app';
import { layoutFaults } from './support/layout';

const CHANGE = 'openspec/changes/add-refunds/tasks.md';
const SPEC = '.kiro/specs/invoice-export/tasks.md';
const EXPORT = `# Invoice export

## Back end

- [x] 1. Add \`__init__.py\` for the [export *job*](https://example.com/job)
- [ ] 2. Write the <b>CSV</b> encoder, with a byte order mark for spreadsheets
  - Quote each field
  - _Requirements: 2.1_
- [-] 2.1 Stream large exports
- [ ]* 2.2 Test the encoder

## Front end

- [ ] 3. 添加导出按钮
`;

function addSources(root) {
  write(root, CHANGE, '## 1. Refunds\n\n- [x] 1.1 Limit the amount\n- [x] 1.2 Log each refund\n');
  write(root, SPEC, EXPORT);
  write(root, 'specs/001-sign-in/tasks.md', '# Tasks: Sign in\n\n- [x] T001 Add the form\n');
  const bead = { id: 'pay-7', title: 'Choose a payment provider', status: 'open', priority: 1, labels: ['human'] };
  write(root, '.beads/issues.jsonl', `${JSON.stringify(bead)}\n{broken\n`);
}

/** At the first size and the smallest. */
async function inspect(owner, name) {
  for (const [width, height] of [
    [240, 180],
    [380, 560],
  ]) {
    await owner.resize(width, height);
    await expect.poll(() => layoutFaults(owner.page)).toEqual([]);
    if (process.env.SHOTS) await owner.page.screenshot({ path: join(process.env.SHOTS, `${name}-${width}.png`) });
  }
  expect(await violations(owner.page)).toEqual([]);
}

test('plans appear while the app runs, and can be opened, tracked, dismissed and found', async ({ owner }) => {
  const { root, run } = await owner.repo('billing-api');
  await run('add', { slug: 'retry', title: 'Retry webhooks' });
  const page = await owner.launch();
  await expect(page.getByText('All clear')).toBeVisible();
  addSources(root);
  await expect(owner.row('add-refunds')).toContainText('all ticked');
  await expect(owner.row('Choose a payment')).toBeVisible();
  await inspect(owner, 'sources-inbox');
  await owner.button('Dismiss: add-refunds').click();
  await expect(owner.row('add-refunds')).toHaveCount(0);
  await owner.button('Track: Choose a payment provider').click();
  await expect(page.getByRole('button', { name: /^In other tools/ })).toHaveCount(0);

  await page.keyboard.press('2');
  await expect(owner.row('Invoice export')).toContainText('Kiro');
  await expect(owner.row('Sign in')).toHaveCount(0);
  await inspect(owner, 'sources-tasks');
  await page.getByRole('button', { name: /^Finished plans/ }).click();
  await expect(owner.row('Sign in')).toContainText('1/1');

  await owner.row('Invoice export').locator('.main').click();
  const source = page.getByRole('article', { name: 'Invoice export' });
  await expect(source).toContainText('1/4');
  await expect(source.locator('.title').first()).toHaveText('1 Add __init__.py for the export *job*');
  await expect(source.locator('.number')).toHaveText(['1', '2', '2.1', '2.2', '3']);
  await expect(source.locator('code')).toHaveText(['__init__.py']);
  await expect(source.getByRole('link')).toHaveCount(0);
  await source.getByRole('button', { name: /^Track: .*Stream large/ }).click();
  await expect(source.getByRole('button', { name: /^Tracked: .*Stream large/ })).toBeVisible();
  expect(read(root, SPEC)).toBe(EXPORT);
  write(root, SPEC, EXPORT.replace('[ ] 3.', '[x] 3.'));
  await expect(source).toContainText('2/4');
  await page.keyboard.press('Escape');

  await owner.choose('ControlOrMeta+k', 'spreadsheets');
  await expect(source).toContainText('Quote each field');
  await expect(source.locator('b')).toHaveCount(0);
  await inspect(owner, 'sources-open');
});

test('a repository with no ledger shows its plans, in Chinese too', async ({ owner }) => {
  owner.settings({ language: 'zh' });
  const root = join(owner.folder, 'shop');
  addSources(root);
  git(root, 'init');
  const page = await owner.launch([root]);
  await expect(owner.row('Invoice export')).toContainText('1/4');
  await inspect(owner, 'sources-zh-tasks');
  await page.keyboard.press('1');
  await expect(owner.row('add-refunds')).toContainText('尚未归档');
  await inspect(owner, 'sources-zh-inbox');
  await owner.row('Choose a payment').locator('.main').click();
  await expect(page.getByRole('article')).toContainText('issues.jsonl:2');
  await inspect(owner, 'sources-zh-open');
  await page
    .getByRole('article')
    .getByRole('button', { name: /^跟踪: Choose/ })
    .click();
  await expect(page.getByRole('button', { name: /^已跟踪: Choose/ })).toBeVisible();
});
