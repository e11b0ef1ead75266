import { write } from '../support/folders';
import { expect, test } from './support/app';

test('a ledger of several pages of rows is listed to its end', async ({ owner }) => {
  const { root, run } = await owner.repo('large');
  for (let number = 1000; number < 2200; number++) {
    write(root, `_todo/tasks/t${number}.md`, `---\ntitle: Task ${number}\nstatus: todo\n---\n`);
  }
  await run('doctor', { fix: true });
  const page = await owner.launch([root]);
  await expect(page.getByText('Task 1000')).toBeVisible();

  const slugs = [];
  let after;
  do {
    const { value } = await owner.call('panel.repo', { root, rows: 'all', after });
    expect(value.tasks.length).toBeLessThanOrEqual(500);
    slugs.push(...value.tasks.map(({ slug }) => slug));
    after = value.nextAfter;
  } while (after);
  expect(slugs).toEqual(Array.from({ length: 1200 }, (_, index) => `t${1000 + index}`));

  await page.getByText('Task 1000').hover();
  await expect(async () => {
    await page.mouse.wheel(0, 100_000);
    await expect(page.getByText('Task 2199')).toBeVisible({ timeout: 500 });
  }).toPass();
});
