import { join } from 'node:path';
import { startText } from '../../main/hosts/protocol/wake-text';
import { commitAll, git } from '../support/folders';
import { agentOf } from '../support/hooks';
import { recordingCodex, shellProgram } from '../support/programs';
import { expect, test } from './support/app';

test('Start opens a new agent in a worktree, or gives the task to an idle one', async ({ owner }) => {
  test.skip(process.platform === 'win32', 'The stand-ins are shell scripts.');
  const { root, run } = await owner.repo('api');
  await run('add', { slug: 'retries', title: 'Webhook retries', goal: 'A failed webhook is sent again.' });
  await run('add', { slug: 'refunds', title: 'Partial refunds' });
  git(root, 'init', '-q', '-b', 'main');
  commitAll(root);
  const tools = join(owner.folder, 'tools');
  const runs = recordingCodex(tools);
  Object.assign(owner.env, { PATH: `${tools}:${owner.env.PATH}`, SHELL: '/bin/sh' });
  owner.settings({ terminal: shellProgram(tools, 'terminal', 'shift; exec "$@"') });
  const agent = agentOf({ root, env: owner.env });
  await agent.prompt();
  await agent.stop();
  const page = await owner.launch([root]);

  await owner.row('Webhook retries').click();
  await owner.button('Start').click();
  await page.getByRole('option', { name: 'Codex new worktree' }).click();
  await expect(page.getByText('Opening Codex in your terminal, on the new branch retries.')).toBeVisible();
  await expect.poll(runs).toEqual([[`${root}-retries`, '', startText('retries')]]);

  await page.keyboard.press('Escape');
  await owner.row('Partial refunds').click();
  await owner.opened('Partial refunds');
  await owner.choose('b', 'Claude Code');
  await expect(page.getByRole('article')).toContainText('Start this task.');
  expect(await agent.prompt()).toContain('gave you the task refunds');
  await run('claim', { slug: 'refunds' }, { session: 'one' });
  await expect(owner.button('Start')).toHaveCount(0);
});
