import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, git, read, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { numbered, repositoryToReview } from '../support/review';

function commitLine(root, number, text) {
  rewrite(root, 'a.txt', (all) => all.replace(`line ${number}\n`, `${text}\n`));
  write(root, `${text}.txt`, `${text}\n`);
  commitAll(root, text);
}

const OWN = ['a.txt -line 2', 'a.txt +own', 'own.txt +own'];

describe('with a remote', () => {
  async function cloned() {
    const repository = await repositoryToReview();
    const [remote, colleague] = [tempFolder(), tempFolder()];
    git(remote, 'init', '--bare');
    git(repository.root, 'remote', 'add', 'origin', remote);
    git(repository.root, 'push', '-u', 'origin', 'main');
    git(colleague, 'clone', remote, '.');
    function pushUpstream(number, text) {
      git(colleague, 'pull');
      commitLine(colleague, number, text);
      git(colleague, 'push');
    }
    await repository.start();
    return { ...repository, colleague, pushUpstream };
  }

  it.each(['--rebase', '--no-rebase'])('leaves out what pull %s brought', async (how) => {
    const { root, pushUpstream, changed } = await cloned();
    commitLine(root, 2, 'own');
    pushUpstream(15, 'theirs');
    git(root, 'pull', how);
    expect(await changed()).toEqual(OWN);
  });

  it('keeps its own commits once they are pushed and others have built on them', async () => {
    const { root, pushUpstream, changed, work } = await cloned();
    pushUpstream(10, 'before');
    git(root, 'pull');
    commitLine(root, 2, 'own');
    git(root, 'push');
    pushUpstream(15, 'after');
    git(root, 'pull');
    expect(await changed()).toEqual(OWN);
    expect((await work()).commits).toMatchObject([{ subject: 'own' }]);
  });

  it('leaves out what others added next to its pushed lines, and to its new file', async () => {
    const { root, colleague, pushUpstream, changed } = await cloned();
    commitLine(root, 2, 'own');
    git(root, 'push');
    git(colleague, 'pull');
    write(colleague, 'own.txt', 'own\nappended\n');
    pushUpstream(3, 'next');
    git(root, 'pull');
    expect(await changed()).toEqual(OWN);
  });

  it('keeps the work of a local branch that it merged and pushed', async () => {
    const { root, changed } = await cloned();
    const side = join(tempFolder(), 'side');
    git(root, 'worktree', 'add', side);
    commitLine(side, 2, 'own');
    git(root, 'merge', 'side');
    git(root, 'push');
    expect(await changed()).toEqual(OWN);
  });

  it('shows commits that were made on another machine', async () => {
    const { root, context, pushUpstream, changed } = await cloned();
    rmSync(join(context.home, 'review'), { recursive: true });
    pushUpstream(2, 'own');
    git(root, 'pull');
    expect(await changed()).toEqual(OWN);
  });
});

describe('in a worktree, with the ledger ignored', () => {
  async function branched() {
    const repository = await repositoryToReview();
    const side = join(tempFolder(), 'side');
    git(repository.root, 'worktree', 'add', side);
    commitLine(side, 8, 'older');
    await repository.start({ cwd: side });
    commitLine(side, 2, 'own');
    commitLine(repository.root, 15, 'theirs');
    write(repository.root, 'b.txt', 'the owner’s\n');
    return { ...repository, side };
  }

  it.each(['rebase', 'merge'])('leaves out main, and the branch’s older work, after a %s', async (how) => {
    const { side, changed } = await branched();
    git(side, how, 'main');
    expect(await changed()).toEqual(OWN);
  });

  it('shows what was slipped into a merge', async () => {
    const { side, changed } = await branched();
    git(side, 'merge', '--no-commit', 'main');
    write(side, 'theirs.txt', `${read(side, 'theirs.txt')}slipped\n`);
    commitAll(side);
    expect(await changed()).toEqual([...OWN, 'theirs.txt +slipped']);
  });

  it('shows the work after its branch was merged, and after its worktree was removed', async () => {
    const { root, side, changed, work } = await branched();
    git(side, 'merge', 'main');
    git(root, 'merge', '--no-ff', 'side');
    expect(await changed()).toEqual(OWN);
    git(root, 'worktree', 'remove', side);
    expect([await changed(), (await work()).source]).toEqual([OWN, 'branch']);
  });

  it('shows the round, uncommitted work included, once the worktree and the branch are gone', async () => {
    const { root, side, submit, changed, work, accept } = await branched();
    write(side, 'z.txt', 'uncommitted\n');
    await submit({ cwd: side });
    git(root, 'worktree', 'remove', '--force', side);
    expect(await changed()).toEqual([...OWN, 'z.txt +uncommitted']);
    git(root, 'branch', '-D', 'side');
    expect([await changed(), (await work()).source]).toEqual([[...OWN, 'z.txt +uncommitted'], 'round']);
    expect((await accept()).ok).toBe(true);
  });
});

it.each(['--ff', '--no-ff'])('is not moved by a merge %s of another task’s branch', async (how) => {
  const { root, run, start, submit, changed, accept } = await repositoryToReview();
  const side = join(tempFolder(), 'side');
  git(root, 'worktree', 'add', side);
  await start();
  write(root, 'c.txt', 'c\n');
  await submit();
  await run('claim', { slug: 'other', title: 'Other' }, { cwd: side, session: 'two' });
  commitLine(side, 15, 'theirs');
  git(root, 'merge', how, 'side');
  expect(await changed()).toEqual(['c.txt +c']);
  await run('drop', { slug: 'other', reason: 'Merged' }, { caller: 'panel' });
  expect((await accept()).ok).toBe(true);
});

it('shows only what an amend added to the commit that it started at', async () => {
  const { root, start, changed } = await repositoryToReview();
  commitLine(root, 8, 'older');
  await start();
  write(root, 'c.txt', 'c\n');
  git(root, 'add', '-A');
  git(root, 'commit', '--amend', '--no-edit');
  expect(await changed()).toEqual(['c.txt +c']);
});

it('does not count the branch that it started on and left', async () => {
  const { root, start, changed } = await repositoryToReview();
  git(root, 'switch', '-c', 'old');
  commitLine(root, 8, 'older');
  await start();
  git(root, 'switch', '-c', 'new', 'main');
  commitLine(root, 2, 'own');
  expect(await changed()).toEqual(OWN);
});

describe('a conflict', () => {
  /** Both branches rewrite line 8, and main line 15 too. The task starts on the side branch, before or after its edit. */
  async function conflicting(isOlder) {
    const repository = await repositoryToReview();
    const side = join(tempFolder(), 'side');
    git(repository.root, 'worktree', 'add', side);
    if (!isOlder) await repository.start({ cwd: side });
    write(side, 'a.txt', numbered(20, { 8: 'side' }));
    commitAll(side);
    if (isOlder) await repository.start({ cwd: side });
    write(repository.root, 'a.txt', numbered(20, { 8: 'theirs', 15: 'far' }));
    commitAll(repository.root);
    function resolve(how, text) {
      expect(() => git(side, how, 'main')).toThrow();
      write(side, 'a.txt', numbered(20, { 8: text, 15: 'far' }));
      commitAll(side);
      if (how === 'rebase') git(side, 'rebase', '--continue');
    }
    return { ...repository, side, resolve };
  }

  it.each([
    ['merge', 'side\ntheirs', []],
    ['rebase', 'theirs\nside', []],
    ['merge', 'side', ['a.txt -theirs']],
    ['rebase', 'new', ['a.txt -theirs', 'a.txt -side', 'a.txt +new']],
  ])('with older work shows only what was decided in the %s: %j', async (how, text, expected) => {
    const { resolve, changed } = await conflicting(true);
    resolve(how, text);
    expect(await changed()).toEqual(expected);
  });

  it('shows none of upstream’s lines before the merge is committed, and is not moved by the commit', async () => {
    const { root, side, submit, changed, accept } = await conflicting(false);
    commitLine(root, 1, 'more');
    expect(() => git(side, 'merge', 'main')).toThrow();
    write(side, 'a.txt', numbered(20, { 1: 'more', 8: 'side\ntheirs', 15: 'far' }));
    await submit({ cwd: side });
    expect(await changed()).toEqual(['a.txt +side']);
    commitAll(side);
    expect((await accept()).ok).toBe(true);
  });

  it.each(['merge', 'rebase'])('in a %s after a send-back shows none of upstream’s lines', async (how) => {
    const { side, submit, owner, resolve, changed } = await conflicting(false);
    await submit({ cwd: side });
    await owner('send-back', { text: 'Catch up with main' });
    resolve(how, 'theirs\nside\nglue');
    expect(await changed('since-review')).toEqual(['a.txt +glue']);
    expect(await changed()).toEqual(['a.txt +side', 'a.txt +glue']);
  });
});

it('shows a local branch’s work while its merge is not committed', async () => {
  const { root, start, changed } = await repositoryToReview();
  const side = join(tempFolder(), 'side');
  git(root, 'worktree', 'add', side);
  await start();
  commitLine(side, 2, 'own');
  git(root, 'merge', '--no-ff', '--no-commit', 'side');
  expect(await changed()).toEqual(OWN);
});
