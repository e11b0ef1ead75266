import { join } from 'node:path';
import { expect, it } from 'vitest';
import { workRootOf } from '../../main/git/workplace';
import { commitAll, git, read, write } from '../support/folders';
import { taskOf, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

/** A task that was started in a worktree, of a ledger in a subfolder. The main checkout has other changes. */
async function startedInWorktree(...flags) {
  const top = tempFolder();
  write(top, 'app/a.txt', 'a\n');
  const main = ledgerAt(join(top, 'app'), { home: tempFolder(), session: 'one' });
  await main.run('init');
  commitAll(top);
  const side = join(tempFolder(), 'side');
  git(top, 'worktree', 'add', ...flags, side);
  write(side, 'app/earlier.txt', 'earlier\n');
  const start = commitAll(side);
  await main.run('claim', { slug: 't', title: 'T' }, { cwd: join(side, 'app') });
  write(side, 'app/a.txt', 'changed\n');
  write(top, 'app/unrelated.txt', 'the owner’s\n');
  const panel = (name, input) => main.run(name, { slug: 't', ...input }, { caller: 'panel' });
  async function changes() {
    const work = await panel('panel.work');
    return work.files?.filter(({ whose }) => whose !== 'earlier').map(({ path }) => path) ?? work.kind;
  }
  return { top, main, side, start, panel, changes };
}

it('records the caller’s branch and commit, with no path, and keeps them when it submits from the main checkout', async () => {
  const { main, side, start, changes } = await startedInWorktree();
  await main.run('claim', { slug: 't' });
  await main.run('submit', { slug: 't', summary: 'Done' });

  const task = await taskOf(main, 't');
  expect(task).toMatchObject({ branch: 'side', startCommit: start });
  expect(read(main.root, '_todo/tasks/t.md')).not.toContain(side);
  expect(workRootOf(main.root, task)).toBe(join(side, 'app'));
  expect(await changes()).toEqual(['app/a.txt']);
});

it('finds the work after its branch is renamed and its worktree moved', async () => {
  const { top, side, changes } = await startedInWorktree();
  git(side, 'branch', '-m', 'renamed');
  git(top, 'worktree', 'move', side, `${side}-moved`);
  expect(await changes()).toEqual(['app/a.txt']);
});

it('follows a detached HEAD, also once its worktree is removed', async () => {
  const { top, main, side, changes } = await startedInWorktree('--detach');
  commitAll(side);
  expect(await changes()).toEqual(['app/a.txt']);
  await main.run('submit', { slug: 't', summary: 'Done' }, { cwd: side });
  git(top, 'worktree', 'remove', side);
  expect(await changes()).toEqual(['app/a.txt']);
});

it('shows the branch of a removed worktree, and never another worktree of the same name', async () => {
  const { top, side, panel, changes } = await startedInWorktree();
  commitAll(side, 'Change a');
  git(top, 'worktree', 'remove', side);
  git(top, 'worktree', 'add', '-b', 'next', side);
  write(side, 'app/next.txt', 'next\n');

  expect(await panel('panel.work')).toMatchObject({ source: 'branch', commits: [{ subject: 'Change a' }] });
  expect(await changes()).toEqual(['app/a.txt']);
  expect((await panel('panel.diff', { paths: ['app/a.txt'] }))[0].hunks[0].at(-1).text).toBe('changed');
  git(top, 'branch', '-D', 'side');
  expect(await changes()).toBe('no-checkout');
});

it('shows the submitted branch after its worktree has gone on to another', async () => {
  const { main, side, changes } = await startedInWorktree();
  commitAll(side);
  await main.run('submit', { slug: 't', summary: 'Done' }, { cwd: side });
  git(side, 'switch', '-c', 'next', 'main');
  write(side, 'app/next.txt', 'next\n');
  expect(await changes()).toEqual(['app/a.txt']);
});

it('moves with a session that takes it over in another checkout', async () => {
  const { main, changes } = await startedInWorktree();
  await main.run('claim', { slug: 't', take_over: true }, { session: 'two' });
  expect(await taskOf(main, 't')).toMatchObject({ branch: 'main', worktree: undefined });
  expect(await changes()).toEqual(['app/unrelated.txt']);
});
