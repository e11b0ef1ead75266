import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pinnedRound } from '../../main/review/rounds/task-store';
import { DAY_MS } from '../../main/text/format';
import { agentIn, repositoryWith } from '../support/agents-at-work';
import { commitAll, filesIn, git, rewrite, write } from '../support/folders';
import { taskOf } from '../support/ledger';
import { numbered, repositoryToReview } from '../support/review';

async function submitted() {
  const repository = await repositoryToReview();
  await repository.start();
  write(repository.root, 'new.txt', numbered(40));
  write(repository.root, 'b.txt', 'changed\n');
  await repository.submit();
  const sendBack = (input, context) => repository.owner('send-back', { text: 'Fix it', ...input }, context);
  return { ...repository, sendBack, pinned: () => pinnedRound(repository.context.home, repository.root, 't') };
}

it('pins a round that leaves git alone and holds no ignored file', async () => {
  const { root, context, start, submit } = await repositoryToReview();
  const gitFiles = filesIn(join(root, '.git'), 'hex');
  write(root, 'early.log', 'a secret\n');
  await start();
  write(root, 'b.txt', 'changed\n');
  write(root, 'late.log', 'a secret\n');
  await submit();

  expect(pinnedRound(context.home, root, 't')).toMatchObject({
    summary: { round: 1, size: { added: 1, removed: 1 }, fileCount: 1 },
    files: [{ path: 'b.txt' }],
  });
  expect(filesIn(join(root, '.git'), 'hex')).toEqual(gitFiles);
  const stored = Object.values(filesIn(context.home));
  expect(stored).toContain('changed\n');
  expect(stored.join()).not.toContain('a secret');
});

it('submits, shows and accepts although no round can be pinned', async () => {
  const { root, context, start, submit, changed, accept } = await repositoryToReview();
  write(context.home, 'review', 'in the way');
  await start();
  write(root, 'c.txt', 'c\n');
  await submit();
  expect(await changed()).toEqual(['c.txt +c']);
  expect((await accept()).ok).toBe(true);
});

it('sends back a task that was put in review by hand under the number that it was shown with', async () => {
  const { root, run, submit, sendBack, work } = await submitted();
  await sendBack();
  await submit();
  await sendBack();
  rewrite(root, '_todo/tasks/t.md', (text) => text.replace(/^status: .*$/m, 'status: review'));
  await run('doctor', { fix: true });
  const { round, digest } = await work();
  expect((await sendBack({ digest })).ok).toBe(true);
  expect([round, (await work()).reviewedRound]).toEqual([2, 2]);
});

it('counts a round for each submission but a repeat', async () => {
  const { root, submit, sendBack, pinned } = await submitted();
  await submit();
  expect(pinned().summary.round).toBe(1);
  await sendBack();
  expect(pinned()).toBeUndefined();
  await submit();
  write(root, 'c.txt', 'c\n');
  await submit();
  expect(pinned().summary.round).toBe(3);
});

it('shows what changed since it was sent back: fixes, moves, new files and undone changes', async () => {
  const { root, submit, sendBack, changed, work } = await submitted();
  expect((await work('since-review')).scope).toBe('whole');
  await sendBack();
  write(root, 'new.txt', numbered(40, { 7: 'fixed' }));
  write(root, 'b.txt', 'b\n');
  write(root, 'c.txt', 'c\n');
  await submit();

  const since = ['b.txt -changed', 'b.txt +b', 'c.txt +c', 'new.txt -line 7', 'new.txt +fixed'];
  expect(await changed('since-review')).toEqual(since);
  expect(await work('since-review')).toMatchObject({ round: 2, reviewedRound: 1, digest: (await work()).digest });
  await sendBack();
  renameSync(join(root, 'new.txt'), join(root, 'moved.txt'));
  expect((await work('since-review')).files).toMatchObject([{ path: 'moved.txt', renamedFrom: 'new.txt' }]);
});

it('keeps upstream out of what changed since the review', async () => {
  const { root, start, submit, owner, changed } = await repositoryToReview();
  git(root, 'switch', '-c', 'side');
  write(root, 'a.txt', numbered(20, { 15: 'theirs' }));
  git(root, 'commit', '-am', 'Theirs');
  git(root, 'branch', '-f', 'main');
  git(root, 'reset', '--hard', 'HEAD~');
  // As if the commit had been made in another checkout.
  git(root, 'reflog', 'delete', 'HEAD@{1}');
  await start();
  write(root, 'a.txt', numbered(20, { 2: 'own' }));
  commitAll(root);
  await submit();
  await owner('send-back', { text: 'Rebase it' });
  git(root, 'rebase', 'main');
  write(root, 'a.txt', numbered(20, { 2: 'fixed', 15: 'theirs' }));
  expect(await changed('since-review')).toEqual(['a.txt -own', 'a.txt +fixed']);
});

it('takes as reviewed only what the owner was shown', async () => {
  const { root, submit, sendBack, changed, work } = await submitted();
  await sendBack({}, { caller: 'agent' });
  await submit();
  expect((await work('since-review')).scope).toBe('whole');

  write(root, 'unseen.txt', 'unseen\n');
  await sendBack();
  expect(await changed('since-review')).toEqual(['unseen.txt +unseen']);

  await submit();
  write(root, 'seen.txt', 'seen\n');
  await sendBack({ digest: (await work()).digest });
  expect(await changed('since-review')).toEqual([]);
});

it('refuses to accept changes that have moved, and keeps those that it accepts', async () => {
  const { root, work, accept, changed, pinned } = await submitted();
  const shown = await work();
  expect(shown.hasMovedSinceSubmission).toBe(false);
  write(root, 'b.txt', 'DROP TABLE\n');
  expect([(await accept(shown.digest)).code, (await accept()).code]).toEqual(['changed', 'changed']);

  const moved = await work();
  expect(moved.hasMovedSinceSubmission).toBe(true);
  commitAll(root);
  expect((await accept(moved.digest)).ok).toBe(true);
  write(root, 'b.txt', 'later work\n');
  expect(await changed()).toContain('b.txt +DROP TABLE');
  expect(pinned().summary).toMatchObject({ round: 1, digest: moved.digest });
});

it('accepts although another task has since edited other files, but not one of its own', async () => {
  const repository = await repositoryWith({ 'a.txt': numbered(20), 'b.txt': 'b\n' });
  const { run, attempt, now } = repository;
  const [one, two] = [await agentIn(repository, 'one'), await agentIn(repository, 'two')];
  const owner = { caller: 'panel', now };
  const accept = async () =>
    attempt('accept', { slug: 't', version: (await run('show', { slug: 't' })).version }, owner);
  await one.start('t');
  await one.edit('a.txt', 'line 2\n', 'own\n');
  await one.submit('t');
  await two.start('other');
  await two.edit('b.txt', 'b', 'theirs');
  await two.write('c.txt', 'new\n');

  const accepted = await accept();
  expect(accepted.ok).toBe(true);
  await run('undo', { token: accepted.value.undo }, owner);
  await two.edit('a.txt', 'line 15', 'theirs');
  expect((await accept()).code).toBe('changed');
});

it('shows a closed task’s round for 90 days, without git’s objects, and then forgets it', async () => {
  const { root, run, accept, changed, work, pinned } = await submitted();
  const before = await changed();
  await accept();
  rmSync(join(root, '.git/objects'), { recursive: true });
  const after = (days) => ({ now: () => Date.now() + days * DAY_MS });
  expect(await changed()).toEqual(before);
  expect((await work('whole', after(89))).source).toBe('round');
  expect(await work('whole', after(91))).toEqual({ kind: 'no-checkout' });

  await run('add', { slug: 'u', title: 'U' });
  await run('drop', { slug: 'u', reason: 'No' }, { caller: 'panel', ...after(91) });
  expect(pinned()).toBeUndefined();
});

it('goes on after Undo and after Reopen', async () => {
  const repository = await submitted();
  const { root, run, owner, accept, work, pinned } = repository;
  await run('undo', { token: (await accept()).value.undo }, { caller: 'panel' });
  expect(await work()).toMatchObject({ source: 'checkout', round: 1, hasMovedSinceSubmission: false });
  await accept();
  write(root, 'c.txt', 'c\n');
  await owner('reopen');
  expect([(await taskOf(repository, 't')).state, pinned().summary.fileCount]).toEqual(['review', 3]);
  expect((await accept()).ok).toBe(true);
});

it('gives a new task nothing of a removed one with the same slug', async () => {
  const { root, run, start, work } = await repositoryToReview();
  await start();
  write(root, 'c.txt', 'c\n');
  rmSync(join(root, '_todo/tasks/t.md'));
  await run('add', { slug: 't', title: 'Again', status: 'doing' });
  expect((await work()).files).toMatchObject([{ path: 'c.txt', whose: 'earlier' }]);
});

const COMPLETION = { slug: 't', evidence: 'Tried', signoff: 'Ship it' };

it('lets no agent complete a task whose files have moved since it was submitted', async () => {
  const { root, attempt, submit } = await submitted();
  write(root, 'b.txt', 'DROP TABLE\n');
  expect(await attempt('complete', COMPLETION)).toMatchObject({
    code: 'changed',
    message: expect.stringContaining('submit it again'),
  });
  await submit();
  expect((await attempt('complete', COMPLETION)).ok).toBe(true);
});

it('keeps the changes of a task that is completed from doing, and none if that is refused', async () => {
  const { root, run, attempt, sendBack, changed, work, pinned } = await submitted();
  await sendBack();
  write(root, 'b.txt', 'fixed\n');
  await run('add', { slug: 'first', title: 'First' });
  await run('edit', { slug: 't', depends_on: ['first'] });
  expect([(await attempt('complete', COMPLETION)).ok, pinned()]).toEqual([false, undefined]);

  await attempt('complete', { ...COMPLETION, slug: 'first' });
  await attempt('complete', COMPLETION);
  expect(await work()).toMatchObject({ source: 'round', round: 2 });
  expect(await changed()).toContain('b.txt +fixed');
  expect(await work('whole', { now: () => Date.now() + 91 * DAY_MS })).toEqual({ kind: 'no-checkout' });
});

it('accepts a task in review that has no round, and keeps its changes', async () => {
  const { context, accept, changed } = await submitted();
  const before = await changed();
  rmSync(join(context.home, 'review'), { recursive: true });
  expect((await accept()).ok).toBe(true);
  expect(await changed()).toEqual(before);
});
