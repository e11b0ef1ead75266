import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { commitAll, git, read, write } from '../support/folders';
import { acceptAsOwner, newLedger, tempFolder } from '../support/ledger';
import { ownCopyAt } from '../support/own-copy';
import { HOUR, newWorkspace, watching } from '../support/workspace';

const eventually = (read) => expect.poll(read, { timeout: 10_000, interval: 10 });
const rowsOf = (repository) => () => repository.rows.map(({ slug, state }) => `${slug} ${state}`).join();

async function watched() {
  const all = await newWorkspace();
  await all.ledger.run('add', { slug: 'a', title: 'A', status: 'review' });
  return { ...all, ...all.ledger, watch: await watching(all.workspace), rows: rowsOf(all.repository) };
}

describe('the watcher', () => {
  it('follows 50 atomic saves', async () => {
    const { root, repository } = await watched();
    const text = read(root, '_todo/tasks/a.md');
    for (let save = 0; save < 50; save++) {
      write(root, '_todo/tasks/.a.tmp', text.replace('"A"', `"Save ${save}"`));
      renameSync(join(root, '_todo/tasks/.a.tmp'), join(root, '_todo/tasks/a.md'));
      await eventually(() => repository.rows[0]?.label).toBe(`Save ${save}`);
    }
  });

  it('keeps its last good view of a half-written file, and flags one that stays so', async () => {
    const { root, workspace, repository, rows } = await watched();
    await eventually(rows).toBe('a review');
    write(root, '_todo/tasks/a.md', '');
    await workspace.refresh();
    expect([rows(), repository.problems]).toEqual(['a review', []]);

    await eventually(() => repository.problems).toMatchObject([{ kind: 'empty' }]);
    expect(rows()).toBe('a blocked');
  });

  it('survives a branch switch that removes and restores the ledger', async () => {
    const { root, run, repository, rows } = await watched();
    commitAll(root);
    git(root, 'checkout', '-b', 'bare');
    git(root, 'rm', '-r', '_todo');
    commitAll(root);
    await eventually(() => repository.summary().status).toBe('no-ledger');
    git(root, 'checkout', 'main');
    await eventually(rows).toBe('a review');
    await run('status', { slug: 'a', state: 'doing' });
    await eventually(rows).toBe('a doing');
  });

  it('finds a ledger made later, in a folder that was missing', async () => {
    const { root, run, repository, rows } = await watched();
    rmSync(root, { recursive: true });
    await eventually(() => repository.summary().status).toBe('missing');
    write(root, 'README.md', '');
    await eventually(() => repository.summary().status).toBe('no-ledger');
    await run('init');
    await run('add', { slug: 'b', title: 'B' });
    await eventually(rows).toBe('b todo');
  });

  it('takes in a repository that another process used, but not one that was removed', async () => {
    const { workspace, shared, run, root } = await watched();
    const other = await newLedger(shared);
    await run('repos.remove', { path: root });
    await run('list');
    await eventually(() => workspace.repositories.map((each) => each.root)).toEqual([other.root]);
  });

  it('reads nothing while idle, and leaves nothing running', async () => {
    const { workspace, watch, rows } = await watched();
    await eventually(rows).toBe('a review');
    await sleep(200);
    let readings = 0;
    workspace.on('read', () => readings++);
    await sleep(1200);
    expect(readings).toBe(0);

    await watch.stop();
    await eventually(() => process.getActiveResourcesInfo()).not.toContain('FSEventWrap');
  });
});

it('counts a task once across worktrees, through accept, squash merge and reopen', async () => {
  const { root, run, shared, clock, repository, rows } = await watched();
  await run('add', { slug: 'b', title: 'B' });
  commitAll(root);
  const worktree = ownCopyAt(join(tempFolder(), 'feature'), shared);
  git(root, 'worktree', 'add', '-b', 'feature', worktree.root);
  clock.time += HOUR;
  await worktree.run('status', { slug: 'b', state: 'review' });
  await eventually(rows).toBe('a review,b review');
  expect(repository.rows).toMatchObject([{ root }, { root: worktree.root, branch: 'feature' }]);

  commitAll(worktree.root);
  git(root, 'merge', '--squash', 'feature');
  commitAll(root);
  clock.time += HOUR;
  await acceptAsOwner({ run }, 'b');
  await eventually(rows).toBe('a review');
  expect((await run('repos')).repos).toMatchObject([{ root, counts: { review: 1 } }]);

  clock.time += HOUR;
  await run('reopen', { slug: 'b' }, { caller: 'panel' });
  await eventually(rows).toBe('a review,b review');
});
