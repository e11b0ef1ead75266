import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { violations } from './support/accessibility';
import { expect, test } from './support/app';

const shoot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

test('accepted work is followed until it lands, and its worktree is then removed', async ({ owner }) => {
  owner.settings({ notifyReviews: false });
  const { root, run } = await owner.repo('billing-api');
  write(root, '.gitignore', '_todo\n.env\n');
  commitAll(root);
  const work = `${root}-limit`;
  git(root, 'worktree', 'add', '-b', 'limit', work);
  const agent = agentOf({ root: work, env: owner.env }, 'limit');
  const asAgent = { session: 'limit', cwd: work };
  await agent.prompt();
  await run('claim', { slug: 'limit', title: 'Never refund more than paid' }, asAgent);
  write(work, 'refund.js', 'export const limit = 1;\n');
  write(work, '.env', 'PORT=1\n');
  await run('submit', { slug: 'limit', summary: 'Refunds are limited.' }, asAgent);

  const page = await owner.launch();
  await owner.row('Never refund').locator('.main').click();
  await page.getByRole('combobox', { name: /What Accept asks/ }).selectOption('merge');
  await shoot(page, 'landing-choice');
  await owner.button('Accept').click();
  await expect(owner.row('Never refund')).toContainText('Asked to merge');
  await expect(page.getByText('Not landed', { exact: true })).toBeVisible();
  expect(await agent.prompt()).toContain('merge them into the default branch');
  expect(await violations(page)).toEqual([]);
  await shoot(page, 'landing-not-landed');

  await page.getByRole('button', { name: /^Ask… Never/ }).click();
  await page.getByRole('option', { name: 'Ask the agent to commit' }).click();
  await expect(owner.row('Never refund')).toContainText('Asked to commit');
  expect(await agent.prompt()).toContain('Please commit');

  commitAll(work);
  git(root, 'merge', '--squash', 'limit');
  commitAll(root);
  await expect(owner.row('Never refund')).toHaveCount(0);
  await agent.send('SessionEnd', {});
  await expect(owner.row('Never refund')).toContainText('Its worktree is clean');
  await page.getByRole('button', { name: /^Remove… Never/ }).click();
  await expect(page.getByRole('dialog')).toContainText('.env');
  await shoot(page, 'landing-remove');
  await owner.button('Remove worktree').click();
  await expect(owner.row('Never refund')).toHaveCount(0);
  expect(existsSync(work)).toBe(false);
});
