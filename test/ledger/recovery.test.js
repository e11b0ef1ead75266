import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { digest } from '../../main/fs/digest';
import { crash, startInterrupted } from '../support/crash';
import { commitAll, copyFiles, filesIn, git, read, rewrite, write } from '../support/folders';
import { readAsOriginal } from '../support/grammar';
import { tempFolder, waitingPair } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

const WORK = '_todo/.ledgerbar';
const LOG = '_todo/context/log.md';
const COMPLETE = ['complete', 'p', '--evidence', 'Measured twice', '--signoff', 's'];
const REMOVE = ['remove', 'c', '--reason', 'r'];

const FIRST_STEP = /^renameSync/;
const QUEUE_STEP = /^renameSync .*todo\.md$/;
const LOG_STEP = /^openSync .*log\.md/;
const MID_ENTRY = /^writeFileSync \d+ - \d{4}-/;
const CLEARING = /^rmSync .*intent\.json/;

/** The files, without the entry that `next` adds. */
function filesBeforeNext(root) {
  const files = filesIn(root);
  return { ...files, [LOG]: files[LOG].replace(/^.*\] next\n/m, '') };
}

const next = (root) => ledgerAt(root).run('note', { note: 'next' }, { waitMs: 3000 });
const keptText = (root) => Object.values(filesIn(join(root, WORK))).join();

async function committedPair() {
  const ledger = await waitingPair();
  commitAll(ledger.root);
  return { ...ledger, before: filesIn(ledger.root) };
}

describe.skipIf(process.platform === 'win32')('a change that a crash interrupted', () => {
  const moments = [FIRST_STEP, QUEUE_STEP, LOG_STEP, MID_ENTRY];

  it.each(moments)('at %s is finished at the same commit, though git packed its refs', async (moment) => {
    const { root } = await committedPair();
    await crash(root, COMPLETE, moment);
    git(root, 'pack-refs', '--all');
    await next(root);
    expect(readAsOriginal(root)).toMatchObject({ states: { c: 'todo' }, outcomes: { p: 'completed' } });
    expect(read(root, LOG).match(/p archived/g)).toHaveLength(1);
  });

  const moves = {
    'a new branch': (root) => git(root, 'checkout', '-b', 'other'),
    'an unrelated commit': (root) => git(root, 'commit', '--allow-empty', '-m', 'Other'),
    'a commit with a packed ref': (root) => {
      git(root, 'commit', '--allow-empty', '-m', 'Other');
      git(root, 'pack-refs', '--all');
    },
  };
  it.each(Object.keys(moves).flatMap((move) => moments.map((moment) => [move, moment])))(
    'is undone after %s (%s), and its text is kept',
    async (move, moment) => {
      const { root, before } = await committedPair();
      git(root, 'pack-refs', '--all');
      await crash(root, COMPLETE, moment);
      moves[move](root);
      await next(root);
      expect(filesBeforeNext(root)).toEqual(before);
      expect(keptText(root)).toContain('Evidence: Measured twice');
    },
  );

  it('is undone after a commit in a linked worktree', async () => {
    const root = join(tempFolder(), 'linked');
    const main = tempFolder();
    commitAll(main);
    git(main, 'worktree', 'add', root);
    const before = filesIn(copyFiles((await waitingPair()).root, root));
    await crash(root, COMPLETE, QUEUE_STEP);
    git(root, 'commit', '--allow-empty', '-m', 'Other');
    await next(root);
    expect(filesBeforeNext(root)).toEqual(before);
  });

  it.each([QUEUE_STEP, LOG_STEP, CLEARING])('at %s is not replayed after git reset', async (moment) => {
    const { root, before } = await committedPair();
    await crash(root, COMPLETE, moment);
    git(root, 'reset', '--hard');
    await next(root);
    expect(filesBeforeNext(root)).toEqual(before);
  });

  it('brings no removed task to a branch that never had it', async () => {
    const { root, run } = await committedPair();
    git(root, 'checkout', '-b', 'without');
    await run('remove', { slug: 'c', reason: 'Not on this branch' });
    commitAll(root);
    const without = filesIn(root);
    git(root, 'checkout', 'main');
    await crash(root, REMOVE, LOG_STEP);
    git(root, 'reset', '--hard');
    git(root, 'checkout', 'without');
    await next(root);
    expect(filesBeforeNext(root)).toEqual(without);
  });

  it('stands once it is logged, whatever is committed afterwards', async () => {
    const { root } = await committedPair();
    await crash(root, COMPLETE, CLEARING);
    commitAll(root);
    const made = filesIn(root);
    await next(root);
    expect(filesBeforeNext(root)).toEqual(made);
  });

  it.each([FIRST_STEP, QUEUE_STEP])('at %s is undone if the task it would delete was edited since', async (moment) => {
    const { root, before } = await committedPair();
    await crash(root, COMPLETE, moment);
    appendFileSync(join(root, '_todo/tasks/p.md'), 'By hand\n');
    expect(read(root, LOG)).toBe(before[LOG]);
    await next(root);
    expect(filesBeforeNext(root)).toEqual({ ...before, '_todo/tasks/p.md': `${before['_todo/tasks/p.md']}By hand\n` });
  });

  it.each([
    [['status', 'p', 'doing'], 'tasks/p.md', { states: { p: 'doing' } }],
    [COMPLETE, 'archived/p.md', { outcomes: { p: 'completed' } }],
  ])('by %j is finished around an edit made on top of it', async (command, path, outcome) => {
    const { root } = await committedPair();
    await crash(root, command, QUEUE_STEP);
    appendFileSync(join(root, '_todo', path), 'By hand\n');
    await next(root);
    expect(readAsOriginal(root)).toMatchObject(outcome);
    expect(read(root, `_todo/${path}`)).toContain('By hand');
  });

  it('is undone around an edit that took it back', async () => {
    const { root } = await committedPair();
    await crash(root, ['status', 'p', 'doing'], QUEUE_STEP);
    rewrite(root, '_todo/tasks/p.md', (text) => `${text.replace('"doing"', '"todo"')}By hand\n`);
    await next(root);
    expect(readAsOriginal(root)).toMatchObject({ states: { p: 'todo' }, ids: [1, 2, 3, 4] });
    expect(read(root, '_todo/tasks/p.md')).toContain('By hand');
  });

  it('is still undone whole if the undoing crashes too', async () => {
    for (let step = 1, code = null; code === null; step++) {
      const { root, before } = await committedPair();
      await crash(root, COMPLETE, LOG_STEP);
      git(root, 'checkout', '-b', 'other');
      ({ code } = await startInterrupted(root, ['doctor', '--fix'], { CRASH_AT: step, CRASH_ON: '^rename' }).done);
      await next(root);
      expect(filesBeforeNext(root), `step ${step}`).toEqual(before);
    }
  });

  it.each([
    ['a copy', 'cp -a "$1/." "$2"'],
    ['a tarball', 'tar -C "$1" -c . | tar -C "$2" -x'],
    ['the same place, restored from a copy', 'cp -a "$1/." "$2" && rm -r "$1/_todo" && cp -a "$2/_todo" "$1"', true],
  ])('is not finished in %s', async (_, script, isInPlace) => {
    const { root, before } = await committedPair();
    await crash(root, REMOVE, FIRST_STEP);
    const copy = tempFolder();
    execFileSync('sh', ['-c', script, 'sh', root, copy]);
    const used = isInPlace ? root : copy;
    expect((await ledgerAt(used).run('doctor')).errors).toEqual([]);
    await next(used);
    expect(filesBeforeNext(used)).toEqual(before);
  });

  it('in version 0.1.0 is set aside, and the log says that its entry was not carried out', async () => {
    const { root, before } = await committedPair();
    const append = { path: 'context/log.md', offset: before[LOG].length, text: '- 2026-03-02 12:00:00 [#4] Noted\n' };
    const steps = [{ path: 'tasks/p.md', before: digest(before['_todo/tasks/p.md']), after: digest('New text') }];
    write(root, `${WORK}/intent.json`, JSON.stringify({ steps, append }));
    write(root, `${WORK}/${digest(JSON.stringify(steps[0]))}.staged`, 'New text');
    appendFileSync(join(root, LOG), append.text);
    await next(root);

    const [, place] = /\[#5\] The change logged as #4 was interrupted.* in (\S+)\.\n.*\[#6\] next/.exec(
      read(root, LOG),
    );
    expect(Object.values(filesIn(join(root, place)))).toContain('New text');
    expect(read(root, '_todo/tasks/p.md')).toBe(before['_todo/tasks/p.md']);
  });
});

describe.skipIf(process.platform === 'win32')('a work folder that came with the repository', () => {
  const file = (path, text) => (root) => write(root, `${WORK}/${path}`, text);
  const link = (path, target) => (root, outside) => {
    write(root, `${WORK}/${path}`, '');
    rmSync(join(root, WORK, path));
    symlinkSync(join(outside, target), join(root, WORK, path));
  };
  const deletion = (origin) => (root) => {
    const steps = [{ path: 'tasks/p.md', before: digest(read(root, '_todo/tasks/p.md')), after: null }];
    write(root, `${WORK}/intent.json`, JSON.stringify({ origin, steps }));
    write(root, `${WORK}/change-x/seal`, '');
  };

  it.each([
    ['an intent that deletes a task', deletion()],
    ['one with a made-up origin', deletion({ id: 'x', seal: '1:1', head: '' })],
    ['one that leads out', file('intent.json', '{"steps":[{"path":"../../x","before":null,"after":null}]}')],
    ['a folder for an intent', file('intent.json/x', '')],
    ['a link for an intent', link('intent.json', 'file')],
    ['a lock held by pid 1', file('lock/owner', '{"pid":1}')],
    ['a file for a lock', file('lock', 'x')],
    ['a link for a lock', link('lock', '')],
    ['a link for its owner', link('lock/owner', 'file')],
    ['a folder for its owner', file('lock/owner/x', '')],
    ['a stray file in the lock', file('lock/stray', '')],
    ['a link for a change', link('change-x', '')],
    ['a .gitignore that ignores nothing', file('.gitignore', '!*\n')],
    ['a link for a .gitignore', link('.gitignore', 'file')],
  ])('with %s does no harm', async (_, plant) => {
    const { root: source, before } = await committedPair();
    const outside = tempFolder();
    write(outside, 'file', 'Mine\n');
    plant(source, outside);
    git(source, 'add', '-f', WORK);
    commitAll(source);
    const root = tempFolder();
    git(source, 'clone', '.', root);

    await next(root);

    expect(filesBeforeNext(root)).toEqual(before);
    expect(filesIn(outside)).toEqual({ file: 'Mine\n' });
    expect([read(root, `${WORK}/.gitignore`), existsSync(join(root, WORK, 'lock'))]).toEqual(['*\n', false]);
    expect((await ledgerAt(root).run('doctor')).errors).toEqual([]);
  });
});

describe.skipIf(process.platform !== 'linux')('a writer that is paused and loses the lock', () => {
  it.each([
    ['finishes', () => undefined],
    ['undoes', (root) => git(root, 'checkout', '-b', 'other')],
  ])(
    'at any step makes its change once and says so, when the next writer %s it',
    async (_, meanwhile) => {
      const { root: template } = await committedPair();
      for (let step = 1; ; step++) {
        const root = tempFolder();
        git(template, 'clone', '.', root);
        await ledgerAt(root).run('list');
        const command = ['note', 'Paused', '--slug', 'p', '--state', 'doing'];
        const { child, done } = startInterrupted(root, command, { CRASH_AT: step, PAUSE: '1' });
        onTestFinished(() => child.kill('SIGKILL'));
        if ((await Promise.race([once(child.stderr, 'data'), done])).code === 0) break;
        await expect.poll(() => read('/proc', `${child.pid}/stat`), { interval: 5, timeout: 10_000 }).toMatch(/\) T /);

        const owner = join(root, WORK, 'lock/owner');
        if (existsSync(owner)) utimesSync(owner, 0, 0);
        meanwhile(root);
        await ledgerAt(root).run('note', { slug: 'p', note: 'Second' });
        child.kill('SIGCONT');

        expect(await done, `step ${step}`).toMatchObject({ code: 0, stdout: expect.stringContaining('now doing') });
        for (const path of ['_todo/tasks/p.md', LOG]) {
          expect(
            read(root, path)
              .match(/Paused|Second/g)
              .sort(),
            `step ${step}`,
          ).toEqual(['Paused', 'Second']);
        }
        expect(readAsOriginal(root)).toMatchObject({ states: { p: 'doing' }, ids: [1, 2, 3, 4, 5, 6] });
        expect(readdirSync(join(root, WORK))).not.toContain('intent.json');
      }
    },
    180_000,
  );
});
