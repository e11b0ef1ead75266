import { cpSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { checkLedgerEdit } from '../../main/agents/guards/ledger';
import { commitAll, filesIn, git, read, write } from '../support/folders';
import { acceptAsOwner, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { inReview, isClean, listed, repository } from './support';

describe('agents in worktrees', () => {
  it('see a task that is not committed, and cannot add it again', async () => {
    const { main, worktree } = await repository();
    await main.run('add', { slug: 'a', title: 'A', criteria: ['It rounds down'] });
    const side = worktree('side');

    expect((await side.run('show', { slug: 'a' })).content).toContain('It rounds down');
    expect(await side.attempt('add', { slug: 'a', title: 'A' })).toMatchObject({ code: 'exists' });
  });

  it('cannot both win a task', async () => {
    const { worktree } = await repository('a');
    const claim = ({ attempt }) => attempt('status', { slug: 'a', state: 'doing', from: 'todo' });

    const replies = await Promise.all([worktree('one'), worktree('two')].map(claim));

    expect(replies.map(({ ok }) => ok).sort()).toEqual([false, true]);
  });

  it('leave branches that merge without a conflict', async () => {
    const { main, worktree } = await repository('one', 'two');
    for (const name of ['one', 'two']) {
      const { root, run } = worktree(name);
      await run('status', { slug: name, state: 'doing' });
      await run('checkpoint', { summary: `At ${name}` });
      write(root, `${name}.js`, name);
      commitAll(root);
    }
    for (const name of ['two', 'one']) git(main.root, 'merge', '--no-edit', name);

    expect(await listed(main)).toEqual(['one doing', 'two doing']);
    expect((await main.run('doctor')).errors).toEqual([]);
  });

  // The rest also hold for a review that 0.1.0 left in the worktree's own copy.
  describe.each(['run', 'old'])('with a review submitted by %s', (way) => {
    it('have it found by the inbox, search and accept alike', async () => {
      const { main, worktree } = await repository('a');
      await worktree('side')[way]('status', { slug: 'a', state: 'review' });

      expect(await inReview(main)).toEqual(['a']);
      for (const all of [true, false]) {
        const { hits } = await main.run('search', { text: 'Task a', all });
        expect(hits.filter(({ kind }) => kind === 'task')).toMatchObject([{ id: 'a', state: 'review' }]);
      }
      await acceptAsOwner(main, 'a');
      expect([await listed(main), await inReview(main)]).toEqual([[], []]);
    });

    it('keep it when its predecessor is accepted', async () => {
      const { main, worktree } = await repository('p');
      await main.run('add', { slug: 'c', title: 'C', depends_on: ['p'] });
      commitAll(main.root);
      await worktree('side')[way]('status', { slug: 'c', state: 'review' });
      await main.run('status', { slug: 'p', state: 'review' });

      await acceptAsOwner(main, 'p');

      expect(await inReview(main)).toEqual(['c']);
      await acceptAsOwner(main, 'c');
      expect(await listed(main)).toEqual([]);
    });

    it('get a send-back made after the merge', async () => {
      const { main, worktree } = await repository('a');
      const side = worktree('side');
      await side[way]('status', { slug: 'a', state: 'review' });
      commitAll(side.root);
      git(main.root, 'merge', 'side');

      await main.run('send-back', { slug: 'a', text: 'Round down' }, { caller: 'panel' });

      expect((await side.run('snapshot')).snapshot).toContain('Round down');
      expect(isClean(side)).toBe(true);
    });
  });

  it('can be removed after an accept, and the sign-off stays', async () => {
    const { main, worktree } = await repository('a');
    const side = worktree('side');
    await side.run('status', { slug: 'a', state: 'review' });
    await acceptAsOwner(side, 'a', 'Fine by me');

    git(main.root, 'worktree', 'remove', side.root);

    expect(read(main.root, '_todo/archived/a.md')).toContain('Fine by me');
  });
});

describe('the shared ledger is found', () => {
  const rootFrom = async (cwd, shared, input) =>
    (await ledgerAt(cwd, shared).run('list', { root: undefined, ...input })).root;

  it('from a nested worktree, a root, TODO_ROOT and init', async () => {
    const { main, worktree, shared } = await repository('a');
    const side = worktree('side');
    const nested = worktree('nested', join(side.root, '.worktrees', 'nested'));

    expect(await rootFrom(join(nested.root, '_todo', 'tasks'), shared)).toBe(main.root);
    expect(await rootFrom(tempFolder(), shared, { root: side.root })).toBe(main.root);
    expect(await rootFrom(tempFolder(), { ...shared, env: { TODO_ROOT: side.root } })).toBe(main.root);
    expect(await nested.run('init')).toMatchObject({ root: main.root, created: false });
  });

  it('in a subfolder that git ignores, when init runs in a worktree', async () => {
    const { main, worktree, shared } = await repository();
    write(main.root, 'web/.gitignore', '_todo\n');
    commitAll(main.root);
    const side = worktree('side');

    await ledgerAt(join(side.root, 'web'), shared).run('init');

    expect(await rootFrom(join(side.root, 'web'), shared)).toBe(join(main.root, 'web'));
    expect(existsSync(join(side.root, 'web', '_todo'))).toBe(false);
  });

  it('in a bare repository, which keeps to its choice', async () => {
    const { main, shared } = await repository('a');
    const folder = tempFolder();
    const bare = join(folder, 'shop.git');
    git(folder, 'clone', '--bare', main.root, bare);
    const add = (name, ...args) => git(bare, 'worktree', 'add', join(folder, name), ...args);
    add('old', '-b', 'old');
    add('new', '-b', 'new');
    const newer = ledgerAt(join(folder, 'new'), { ...shared, home: tempFolder() });
    expect(await rootFrom(newer.root, shared)).toBe(join(folder, 'old'));
    add('main', 'main');
    expect(await rootFrom(bare, shared)).toBe(join(folder, 'main'));

    await newer.run('status', { slug: 'a', state: 'review' });
    git(join(folder, 'main'), 'checkout', '-b', 'other');
    git(join(folder, 'old'), 'checkout', 'main');

    expect(await rootFrom(join(folder, 'old'), shared)).toBe(join(folder, 'main'));
    expect(await inReview(newer)).toEqual(['a']);
  });

  it('from a worktree that was moved without git, once it is repaired, and its copy is not used meanwhile', async () => {
    const { main, worktree, shared } = await repository('a');
    const moved = ledgerAt(join(tempFolder(), 'moved'), shared);
    renameSync(worktree('side').root, moved.root);

    expect((await moved.attempt('status', { slug: 'a', state: 'review' })).message).toContain('git worktree repair');
    expect(isClean(moved)).toBe(true);

    git(moved.root, 'worktree', 'repair');
    expect(await rootFrom(moved.root, shared)).toBe(main.root);
  });

  it('with a separate git folder, also after the main checkout is copied or moved', async () => {
    const [root, elsewhere] = [tempFolder(), tempFolder()];
    git(root, 'init', '--separate-git-dir', join(elsewhere, 'git'));
    await ledgerAt(root).run('init');
    commitAll(root);
    git(root, 'worktree', 'add', join(elsewhere, 'side'));

    expect(await rootFrom(join(elsewhere, 'side'), { home: tempFolder() })).toBe(root);

    const copy = ledgerAt(join(elsewhere, 'copy'));
    cpSync(root, copy.root, { recursive: true });
    await copy.run('add', { slug: 'a', title: 'A' });
    expect(await rootFrom(join(elsewhere, 'side'), { home: tempFolder() })).toBe(root);

    rmSync(root, { recursive: true });
    await copy.run('add', { slug: 'b', title: 'B' });
    expect(await rootFrom(join(elsewhere, 'side'), { home: tempFolder() })).toBe(copy.root);
  });

  it('while the main checkout is on a branch without one, and nothing is lost when it comes back', async () => {
    const { main, worktree } = await repository('a');
    const [first, second] = [worktree('first'), worktree('second')];
    git(main.root, 'switch', '--orphan', 'pages');

    expect(await second.run('status', { slug: 'a', state: 'review' })).toMatchObject({ root: first.root });
    expect([await listed(main), await inReview(main)]).toEqual([['a review'], ['a']]);

    git(main.root, 'switch', 'main');
    expect(await listed(second)).toEqual(['a review']);
  });

  it('by a slug that only one recent repository has', async () => {
    const { main, shared } = await repository('a', 'b');
    const other = ledgerAt(tempFolder(), shared);
    await other.run('init');
    await other.run('add', { slug: 'b', title: 'B' });
    const nowhere = ledgerAt(tempFolder(), shared);
    const note = ({ attempt }, slug, caller) => attempt('note', { root: undefined, slug, note: 'Seen' }, { caller });

    expect(await note(nowhere, 'a', 'agent')).toMatchObject({ value: { root: main.root } });
    expect(await note(other, 'a', 'terminal')).toMatchObject({ value: { root: main.root } });
    expect(await note(other, 'a', 'agent')).toMatchObject({ code: 'not-found' });
    expect((await note(nowhere, 'b', 'terminal')).message).toContain(other.root);
    expect(await nowhere.attempt('add', { root: undefined, slug: 'a', title: 'A' })).toMatchObject({
      code: 'no-ledger',
    });
  });
});

describe('what was left in a worktree’s own copy', () => {
  async function leftBehind() {
    const { main, worktree } = await repository('changed', 'closed', 'same');
    const side = worktree('side');
    await side.old('status', { slug: 'changed', state: 'doing' });
    await side.old('drop', { slug: 'closed', reason: 'Not needed' }, { caller: 'panel' });
    await side.old('add', { slug: 'added', title: 'Added there', status: 'review' });
    return { main, side, worktree };
  }
  const ALL = ['added review', 'changed doing', 'same todo'];

  it('is read from every checkout, once, and reading writes nothing', async () => {
    const { main, side, worktree } = await leftBehind();
    const other = worktree('other');
    const before = [main, side].map(({ root }) => filesIn(root));

    for (const place of [main, side, other]) {
      expect(await listed(place)).toEqual(ALL);
      expect((await place.run('snapshot')).snapshot).toContain('Task changed');
      expect((await place.run('context', { action: 'task', slug: 'added' })).data.status).toBe('review');
      expect((await place.run('show', { slug: 'closed' })).archive).toBeDefined();
    }
    expect((await main.run('repos')).repos).toMatchObject([{ counts: { todo: 1, doing: 1, review: 1 } }]);
    expect([main, side].map(({ root }) => filesIn(root))).toEqual(before);
  });

  it.each([[['--no-ff']], [['--squash']]])('is written there until a merge %s, and no other task is', async (how) => {
    const { main, side } = await leftBehind();
    const note = async (slug) => (await side.run('note', { slug, note: 'Seen' })).root;
    expect(await note('changed')).toBe(side.root);
    commitAll(side.root);
    git(main.root, 'merge', ...how, 'side');
    commitAll(main.root);

    expect([await note('changed'), await note('added'), await note('same')]).toEqual(Array(3).fill(main.root));
    expect([await listed(side), isClean(side)]).toEqual([ALL, true]);
  });

  it('includes a note whose log entry names no task', async () => {
    const { main, worktree } = await repository('a', 'b');
    const side = worktree('side');
    await side.old('note', { slug: 'b', note: 'Half done' });
    write(side.root, '_todo/context/log.md', read(side.root, '_todo/context/log.md').replace('todo_note b — ', ''));

    expect((await main.run('show', { slug: 'b' })).content).toContain('Half done');
  });

  it('does not bring back or outrank what it never touched', async () => {
    const { main, side } = await leftBehind();
    await main.run('describe', { slug: 'same', description: 'Renamed' });
    expect((await side.run('list')).tasks.filter(({ slug }) => slug === 'same')).toMatchObject([{ label: 'Renamed' }]);

    await main.run('remove', { slug: 'same', reason: 'A mistake' });

    expect(await listed(side)).toEqual(ALL.slice(0, 2));
    expect((await main.run('repos')).repos).toMatchObject([{ counts: { todo: 0 } }]);
  });

  it('includes a file written there by hand, but not one deleted by hand from the shared ledger', async () => {
    const { main, worktree } = await repository();
    const byHand = ({ root }, slug) => write(root, `_todo/tasks/${slug}.md`, `---\nstatus: todo\n---\n# ${slug}\n`);
    byHand(main, 'gone');
    commitAll(main.root);
    byHand(worktree('side'), 'new');

    rmSync(join(main.root, '_todo/tasks/gone.md'));

    expect(await listed(main)).toEqual(['new todo']);
  });

  it('is the same whether the cache is there, outdated or damaged', async () => {
    const { main, worktree } = await repository('a');
    const side = worktree('side');
    const cache = join(tempFolder(), 'cache');
    vi.stubEnv('LEDGERBAR_HOME', dirname(cache));
    // Only what has stood still for a while is kept.
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
    onTestFinished(() => {
      clock.mockRestore();
      vi.unstubAllEnvs();
    });
    expect(await listed(main)).toEqual(['a todo']);
    const [file] = readdirSync(cache);

    write(side.root, '_todo/tasks/new.md', '---\nstatus: todo\n---\n# New\n');
    expect(await listed(main)).toEqual(['a todo', 'new todo']);
    write(cache, file, '[{');
    expect(await listed(main)).toEqual(['a todo', 'new todo']);
  });

  it('yields to a sign-off in the shared ledger, and its own automatic release yields to work', async () => {
    const { main, worktree } = await repository('p', 'q');
    await main.run('add', { slug: 'c', title: 'C', depends_on: ['p'] });
    commitAll(main.root);
    const side = worktree('side');
    await main.run('status', { slug: 'c', state: 'doing' });
    await main.run('drop', { slug: 'q', reason: 'No' }, { caller: 'panel' });
    await side.old('complete', { slug: 'p', evidence: 'Done', signoff: 'Good' });
    await side.old('status', { slug: 'q', state: 'doing' });

    expect(await listed(main)).toEqual(['c doing']);
  });

  it('releases a dependent in the other place, and undo blocks it again', async () => {
    const { main, side } = await leftBehind();
    await main.run('add', { slug: 'next', title: 'Next', depends_on: ['added'] });
    expect((await main.run('doctor')).errors).toEqual([]);
    expect((await main.run('inbox')).broken).toEqual([]);

    const { undo } = await acceptAsOwner(main, 'added');
    expect(await listed(main)).toContain('next todo');

    await side.run('undo', { token: undo }, { caller: 'panel' });
    expect(await listed(main)).toEqual([...ALL, 'next blocked'].sort());
  });

  it('stays apart from another task with its slug', async () => {
    const { main, worktree } = await repository();
    const side = worktree('side');
    await main.run('add', { slug: 'fix', title: 'Fix the fee' });
    await side.old('add', { slug: 'fix', title: 'Fix the logo' });
    const titleIn = async ({ run }) => (await run('show', { slug: 'fix' })).task.title;

    expect(await listed(main)).toEqual(['fix todo', 'fix todo']);
    expect([await titleIn(main), await titleIn(side)]).toEqual(['Fix the fee', 'Fix the logo']);
  });

  it('can be edited there by an agent, who is pointed to the live file of any other task', async () => {
    const { main, side } = await leftBehind();
    function verdict({ root }, file, oldText = '## Progress', newText = '## Progress\n') {
      const change = { kind: 'replace', replacements: [{ oldText, newText }] };
      return checkLedgerEdit({ path: join(root, '_todo', file), change }, root, file);
    }

    expect(verdict(side, 'tasks/same.md')).toContain(join(main.root, '_todo/tasks/same.md'));
    expect(verdict(side, 'context/now.md')).toContain(join(main.root, '_todo/context/now.md'));
    expect(verdict(main, 'tasks/changed.md')).toContain(join(side.root, '_todo/tasks/changed.md'));
    expect([verdict(side, 'tasks/changed.md'), verdict(main, 'tasks/same.md')]).toEqual([undefined, undefined]);
    expect(verdict(main, 'tasks/same.md', '"todo"', '"review"')).toContain('todo_status');
    write(side.root, '_todo/tasks/same.md', '<<<<<<< ours\n');
    expect(verdict(side, 'tasks/same.md')).toBeUndefined();
  });
});
