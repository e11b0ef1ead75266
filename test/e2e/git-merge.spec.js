import { join } from 'node:path';
import { commitAll, git, read } from '../support/folders';
import { ownCopyAt } from '../support/own-copy';
import { expect, test } from './support/app';
import { trayLabels, trayProperty } from './support/desktop';

test('panel, tray, inbox and doctor agree after a git merge with conflicts, and after Repair', async ({ owner }) => {
  test.skip(process.platform !== 'linux', 'This looks at the Linux tray from outside.');
  const { root, run } = await owner.repo('api');
  await run('add', { slug: 'a', title: 'Task a', status: 'doing' });
  await run('add', { slug: 'first', title: 'First', status: 'review' });
  commitAll(root);
  git(root, 'worktree', 'add', '-b', 'side', join(owner.folder, 'side'));
  const side = ownCopyAt(join(owner.folder, 'side'));
  await run('note', { slug: 'a', note: 'From main', state: 'blocked' });
  await run('complete', { slug: 'first', evidence: 'Tests pass', signoff: 'Good' }, { caller: 'panel' });
  await side.run('note', { slug: 'a', note: 'From the side', state: 'review' });
  await side.run('add', { slug: 'next', title: 'Next', depends_on: ['first'] });
  commitAll(side.root);
  commitAll(root);
  owner.settings({ notifyReviews: false });
  const page = await owner.launch([root]);

  expect(() => git(root, 'merge', 'side')).toThrow();
  const conflict = 'tasks/a.md:4 has git conflict markers';
  await expect(page.locator('.banner')).toContainText(`${conflict} (+3)`);
  await expect(owner.row('Task a')).toContainText('Its file has git conflict markers');
  await expect.poll(trayLabels).toContain('api — needs repair');
  await expect.poll(() => trayProperty('ToolTip')).toContain('Nothing to review, 1 ledger to repair');
  expect(await run('inbox', {})).toMatchObject({ review: [], broken: [{ message: `_todo/${conflict} (+3)` }] });
  expect((await run('doctor', {})).errors).toHaveLength(4);

  await owner.button('Repair…').click();
  await owner.button('Repair').click();
  await expect(page.getByRole('dialog')).not.toContainText('Repair will change');
  await expect(page.getByRole('dialog')).toContainText('Needs your decision');
  expect((await run('doctor', {})).errors).toEqual([`_todo/${conflict}`]);
  expect(read(root, '_todo/todo.md')).toContain('[todo] next');
});
