import { chmodSync, existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { defaultSettings } from '../../main/settings/schema';
import { Workspace } from '../../main/workspace/model/workspace';
import { unlandedOf } from '../../main/workspace/queries/unlanded';
import { watchLandings } from '../../main/workspace/watch/watch-landings';
import { commitAll, git, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { numbered, repositoryToReview } from '../support/review';

const PANEL = { caller: 'panel' };
const MINE = numbered(20, { 3: 'mine' });

/** The task `t`, started in a worktree on the branch `work`, or in the main checkout. */
async function started({ inWorktree = true, files, before } = {}) {
  const repo = await repositoryToReview(files);
  const { root, run, owner } = repo;
  const work = inWorktree ? join(tempFolder(), 'work') : root;
  if (inWorktree) git(root, 'worktree', 'add', '-b', 'work', work);
  before?.(work);
  await repo.start({ cwd: work });
  const listed = async (group) => (await run('inbox'))[group].map(({ slug }) => slug);
  return {
    ...repo,
    review: repo.work,
    work,
    unlanded: () => listed('unlanded'),
    removable: () => listed('removable'),
    sent: async () => (await run('message.list', {}, PANEL)).messages.map(({ text }) => text),
    async finish(input) {
      await repo.submit({ cwd: work });
      const { version } = await run('show', { slug: 't' });
      return (await owner('accept', { version, ...input })).value;
    },
  };
}

async function accepted(options, input) {
  const task = await started(options);
  write(task.work, 'a.txt', MINE);
  return { ...task, closed: await task.finish(input) };
}

function squash({ root, work }) {
  commitAll(work);
  git(root, 'merge', '--squash', 'work');
  commitAll(root, 'Squashed');
}

describe('landed', () => {
  it.each(
    Object.entries({
      merge: ({ root }) => git(root, 'merge', '--no-ff', 'work'),
      squash,
      rebase({ root, work }) {
        git(work, 'rebase', 'main');
        git(root, 'merge', '--ff-only', 'work');
      },
    }),
  )('by %s, though the default branch changed the file before and the same line after', async (_name, land) => {
    const task = await accepted();
    commitAll(task.work);
    write(task.root, 'a.txt', numbered(20, { 15: 'theirs' }));
    commitAll(task.root);
    expect(await task.unlanded()).toEqual(['t']);
    land(task);
    write(task.root, 'a.txt', numbered(20, { 3: 'rewritten', 15: 'theirs' }));
    commitAll(task.root);
    expect(await task.unlanded()).toEqual([]);
  });

  it('in the remote-tracking branch, and for good', async () => {
    const { root, work, unlanded } = await accepted();
    git(root, 'update-ref', 'refs/remotes/origin/work', commitAll(work));
    expect(await unlanded()).toEqual(['t']);
    git(root, 'update-ref', 'refs/remotes/origin/main', 'work');
    expect(await unlanded()).toEqual([]);
    git(root, 'update-ref', '-d', 'refs/remotes/origin/main');
    expect(await unlanded()).toEqual([]);
  });

  it('in the main checkout only once all of it is committed, without what was there earlier', async () => {
    const before = (root) => {
      write(root, 'b.txt', 'earlier\n');
      write(root, 'a.txt', numbered(20, { 18: 'earlier' }));
    };
    const { root, finish, unlanded } = await started({ inWorktree: false, before });
    write(root, 'a.txt', numbered(20, { 3: 'mine', 18: 'earlier' }));
    write(root, 'new [1].txt', 'new\n');
    await finish();
    expect(await unlanded()).toEqual(['t']);
    write(root, 'a.txt', MINE);
    git(root, 'commit', '-m', 'Part', 'a.txt');
    expect(await unlanded()).toEqual(['t']);
    git(root, 'checkout', 'b.txt');
    commitAll(root);
    expect(await unlanded()).toEqual([]);
  });

  it('not by an earlier round, or by the same line in another place', async () => {
    const task = await started();
    write(task.work, 'a.txt', MINE);
    const first = commitAll(task.work);
    write(task.work, 'a.txt', numbered(20, { 3: 'mine', 9: 'line 9\n}' }));
    await task.finish();
    git(task.root, 'merge', first);
    write(task.root, 'a.txt', numbered(20, { 3: 'mine', 17: 'line 17\n}' }));
    commitAll(task.root);
    expect(await task.unlanded()).toEqual(['t']);
  });

  it('with a deletion, a rename, a mode and a binary file', async () => {
    const task = await started({ files: { 'run.sh': 'run\n' } });
    rmSync(join(task.work, 'b.txt'));
    git(task.work, 'mv', 'a.txt', 'c.txt');
    chmodSync(join(task.work, 'run.sh'), 0o755);
    write(task.work, 'x.bin', Buffer.from([0, 1, 2]));
    await task.finish();
    git(task.root, 'rm', 'b.txt');
    commitAll(task.root);
    expect(await task.unlanded()).toEqual(['t']);
    squash(task);
    expect(await task.unlanded()).toEqual([]);
  });

  it('in a file that the default branch has renamed', async () => {
    const task = await accepted();
    git(task.root, 'mv', 'a.txt', 'moved.txt');
    commitAll(task.root);
    squash(task);
    expect(await task.unlanded()).toEqual([]);
  });

  it('not because the default branch once lacked the file that the task deleted', async () => {
    const before = (work) => {
      write(work, 'draft.txt', 'draft\n');
      commitAll(work);
    };
    const task = await started({ before });
    rmSync(join(task.work, 'draft.txt'));
    await task.finish();
    write(task.root, 'draft.txt', 'draft\n');
    commitAll(task.root);
    expect(await task.unlanded()).toEqual(['t']);
  });

  it.each([
    ['line endings', numbered(20).replaceAll('\n', '\r\n')],
    ['final newline', numbered(20).trimEnd()],
  ])('not while a change to only the %s of a file is missing', async (_name, text) => {
    const task = await started();
    write(task.work, 'a.txt', text);
    write(task.work, 'new.txt', 'new\n');
    await task.finish();
    write(task.root, 'new.txt', 'new\n');
    commitAll(task.root);
    expect(await task.unlanded()).toEqual(['t']);
    squash(task);
    expect(await task.unlanded()).toEqual([]);
  });

  it('is not said of a review that was merged and reverted, whose agent is still asked', async () => {
    const task = await started();
    write(task.work, 'a.txt', MINE);
    write(task.work, 'new.txt', 'new\n');
    await task.submit({ cwd: task.work });
    squash(task);
    git(task.root, 'revert', '--no-edit', 'HEAD');
    expect((await task.review()).hasLanded).toBe(false);
    expect((await task.finish({ land: 'merge' })).asked).toBe('merge');
    expect(await task.unlanded()).toEqual(['t']);
  });

  it('is news, once', async () => {
    const task = await accepted();
    const news = async (since) => (await task.run('panel.news', { since }, PANEL)).lines;
    expect(await news(0)).toEqual([]);
    squash(task);
    await task.run('landing.check', {}, PANEL);
    const lines = await news(0);
    expect(lines).toMatchObject([{ slug: 't', kind: 'landed' }]);
    expect(await news(lines[0].at)).toEqual([]);
  });

  it('is said of a review, whose agent is then asked for nothing', async () => {
    const task = await started();
    write(task.work, 'a.txt', MINE);
    await task.submit({ cwd: task.work });
    expect((await task.review()).hasLanded).toBe(false);
    squash(task);
    expect((await task.review()).hasLanded).toBe(true);
    await task.finish({ land: 'merge' });
    expect([await task.sent(), await task.unlanded()]).toEqual([[], []]);
  });
});

describe('the list', () => {
  it('never has a task without changes, or one from another machine', async () => {
    const empty = await started();
    await empty.finish({ land: 'commit' });
    expect([await empty.unlanded(), await empty.sent()]).toEqual([[], []]);

    const far = await started();
    write(far.work, 'a.txt', MINE);
    await far.submit({ cwd: far.work });
    rmSync(join(far.context.home, 'review'), { recursive: true });
    expect((await far.accept()).ok).toBe(true);
    expect(await far.unlanded()).toEqual([]);
  });

  it('loses a task by Undo or Reopen, also if it is then dropped', async () => {
    const task = await accepted({}, { land: 'merge' });
    await task.run('undo', { token: task.closed.undo }, PANEL);
    expect([await task.unlanded(), await task.sent()]).toEqual([[], []]);
    await task.accept();
    expect(await task.unlanded()).toEqual(['t']);
    await task.owner('reopen');
    await task.owner('drop', { reason: 'No' });
    expect(await task.unlanded()).toEqual([]);
  });

  it('loses a task that is dismissed, until that is undone', async () => {
    const { owner, unlanded } = await accepted();
    await owner('landing.dismiss');
    expect(await unlanded()).toEqual([]);
    await owner('landing.dismiss', { undo: true });
    expect(await unlanded()).toEqual(['t']);
  });

  it('takes back the undelivered request of a task that is dismissed', async () => {
    const task = await accepted({}, { land: 'merge' });
    expect(await task.sent()).toHaveLength(1);
    const { undelivered, unlanded: listed } = await task.run('inbox', {}, PANEL);
    expect(undelivered.map(({ label }) => label)).toEqual([listed[0].label]);
    await task.owner('landing.dismiss');
    expect(await task.sent()).toEqual([]);
    await task.owner('landing.dismiss', { undo: true });
    const { unlanded } = await task.run('landing.list', {}, PANEL);
    expect(unlanded.map(({ slug, asked }) => [slug, asked])).toEqual([['t', undefined]]);
  });

  it('follows the branches while the app runs', async () => {
    const task = await accepted();
    const workspace = new Workspace({ ...task.context, thresholds: () => defaultSettings });
    await workspace.readList();
    let shown;
    const failed = vi.fn();
    const stop = watchLandings(workspace, {
      check: () => task.run('landing.check', {}, PANEL),
      changed() {
        shown = unlandedOf(workspace).length;
      },
      failed,
    });
    await expect.poll(() => shown, { timeout: 20_000 }).toBe(1);
    git(task.root, 'update-ref', 'refs/remotes/origin/main', commitAll(task.work));
    await expect.poll(() => shown, { timeout: 20_000 }).toBe(0);
    await stop();
    expect(failed).not.toHaveBeenCalled();
  });
});

it('remembers what Accept asks for, asks again in its place, and takes the request back once it has landed', async () => {
  const task = await accepted({}, { land: 'pr' });
  expect(await task.sent()).toEqual([expect.stringContaining('open a pull request')]);
  await task.owner('reopen');
  expect((await task.accept()).value.asked).toBe('pr');
  await task.owner('landing.ask', { land: 'merge' });
  expect(await task.sent()).toEqual([expect.stringContaining('merge them')]);
  squash(task);
  expect([await task.unlanded(), await task.sent()]).toEqual([[], []]);
  expect((await task.owner('landing.ask', { land: 'merge' })).message).toBe('t has already landed.');
});

describe('the worktree', () => {
  it('is removed after landing, with only the ignored files that were shown', async () => {
    const task = await accepted();
    const remove = (ignored) => task.owner('landing.remove-worktree', { ignored });
    commitAll(task.work);
    expect((await remove()).message).toContain('has not landed');
    squash(task);
    write(task.work, 'debug.log', 'x');
    expect((await task.run('inbox')).removable).toMatchObject([
      { worktree: { path: task.work, ignored: ['debug.log'] } },
    ]);
    expect((await remove([])).message).toContain('ignored files');
    expect((await remove(['debug.log'])).value.message).toContain('went with it: debug.log');
    expect([existsSync(task.work), await task.removable()]).toEqual([false, []]);
    expect(git(task.root, 'branch', '--list', 'work')).toBe('work');
  });

  it('is offered under the name that tells its repository from one named alike', async () => {
    const task = await accepted();
    const namesake = join(tempFolder(), basename(task.root));
    write(namesake, 'a.txt', 'a\n');
    await ledgerAt(namesake, { home: task.context.home, env: task.context.env }).run('init');
    const [{ name }] = (await task.run('inbox')).unlanded;
    expect(name).not.toBe(basename(task.root));
    squash(task);
    expect((await task.run('inbox')).removable).toMatchObject([{ name }]);
    expect(await task.run('landing.removable', {}, PANEL)).toMatchObject([{ name }]);
    expect(await task.run('landing.of-task', { root: task.root, slug: 't' }, PANEL)).toMatchObject({
      landing: { name },
    });
  });

  const claimOther = ({ run, work }) => run('claim', { slug: 'u', title: 'U' }, { cwd: work });
  it.each([
    [
      'an untracked file',
      'not committed',
      ({ work }) => {
        git(work, 'config', 'status.showUntrackedFiles', 'no');
        write(work, 'notes.txt', 'x');
      },
    ],
    [
      'an edit that git overlooks',
      'not committed',
      ({ work }) => {
        git(work, 'update-index', '--assume-unchanged', 'b.txt');
        write(work, 'b.txt', 'x');
      },
    ],
    [
      'a commit on no branch',
      'on no branch',
      ({ work }) => {
        git(work, 'checkout', '--detach');
        commitAll(work);
      },
    ],
    [
      'an edit that a paused rebase has stashed',
      'not committed',
      ({ work }) => {
        write(work, 'b.txt', 'x');
        git(work, '-c', 'sequence.editor=echo break >', 'rebase', '--interactive', '--autostash', 'HEAD');
      },
    ],
    [
      'a commit that only its own ref names',
      'on no branch',
      ({ work }) => git(work, 'update-ref', 'refs/worktree/x', git(work, 'commit-tree', '-m', 'X', 'HEAD^{tree}')),
    ],
    ['a lock', 'locked', ({ root, work }) => git(root, 'worktree', 'lock', work)],
    [
      'a live session',
      'session',
      ({ work, context }) =>
        agentOf({ root: work, env: { ...process.env, LEDGERBAR_HOME: context.home } }, 's').prompt(),
    ],
    ['an open task', 'another task', claimOther],
    [
      'a task that has not landed',
      'another task',
      async (task) => {
        await claimOther(task);
        write(task.work, 'u.txt', 'u\n');
        commitAll(task.work);
        await task.run('submit', { slug: 'u', summary: 'Done' }, { cwd: task.work });
        await task.owner('accept', { slug: 'u', version: (await task.run('show', { slug: 'u' })).version });
      },
    ],
  ])('stays for %s', async (_name, reason, use) => {
    const task = await accepted();
    squash(task);
    expect(await task.removable()).toEqual(['t']);
    await use(task);
    expect(await task.removable()).toEqual([]);
    expect((await task.owner('landing.remove-worktree')).message).toContain(reason);
    expect(existsSync(task.work)).toBe(true);
  });
});
