import { read, rewrite } from '../support/folders';
import { expect, test } from './support/app';

test('a nested box is ticked alone', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  await run('add', { slug: 'a', title: 'Task a', criteria: ['Parent', 'Other'] });
  const nested = 'Parent\n  - [ ] Child\n    - [ ] Grandchild\n  - A plain note\n';
  rewrite(root, '_todo/tasks/a.md', (text) => text.replace('Parent\n', nested));
  const page = await owner.launch([root]);
  await owner.row('Task a').locator('.main').click();
  await page.getByRole('checkbox', { name: 'Child', exact: true }).click();
  await expect.poll(() => read(root, '_todo/tasks/a.md')).toContain(nested.replace('[ ] Child', '[x] Child'));
});
