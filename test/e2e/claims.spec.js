import { join } from 'node:path';
import { Journal } from '../../main/agents/sessions/journal';
import { commitAll, git, write } from '../support/folders';
import { expect, test } from './support/app';

test('a task shows its branch, its holder and the changes in its worktree', async ({ owner }) => {
  const { root, run, context } = await owner.repo('api');
  commitAll(root);
  const worktree = join(root, '..', 'retries');
  git(root, 'worktree', 'add', worktree);
  const cursor = { cwd: worktree, server: { id: 'mcp-1', client: 'cursor' } };
  await run('claim', { slug: 'a', title: 'Webhook retries', criteria: ['Backs off', 'Gives up'] }, cursor);
  await run('claim', { slug: 'b', title: 'Refunds' }, cursor);
  await run('ask', { slug: 'b', question: 'Refund the shipping too?', options: ['Yes', 'No'] }, cursor);
  write(worktree, 'retry.ts', 'export const tries = 3;\n');
  const page = await owner.launch([root]);

  await expect(owner.row('Webhook retries')).toContainText(/retries\s+Cursor/);
  await expect(owner.row('Webhook retries')).not.toContainText('gone');
  await expect(owner.row('Refunds')).toContainText('Refund the shipping too?');
  await run('submit', { slug: 'a', summary: 'It retries three times.', met: ['1'] }, cursor);
  await owner.row('Webhook retries').click();
  await expect(page.getByText('Held by Cursor')).toBeVisible();
  await expect(page.getByText('Submitted for review')).toBeVisible();
  await expect(page.getByText('export const tries = 3;')).toBeVisible();

  const journal = new Journal(context.home, 'mcp-1', Date.now);
  journal.set({ status: 'ended' });
  journal.save();
  await expect(page.getByText('Cursor gone').last()).toBeVisible();
});
