import { expect, it } from 'vitest';
import { firstCount } from '../../main/workspace/model/first-count';
import { rewrite } from '../support/folders';
import { userWithLedger } from '../support/user';

it('starts the tray with the reviews whose own files agree', async () => {
  const { root, run, home } = await userWithLedger();
  for (const slug of ['a', 'b', 'conflicted']) await run('add', { slug, title: 'A', status: 'review' });
  await run('add', { slug: 'c', title: '[review] the plan' });
  rewrite(root, '_todo/tasks/conflicted.md', (text) => `${text}<<<<<<< ours\n=======\n>>>>>>> theirs\n`);
  expect(await firstCount(home)).toBe(2);
});
