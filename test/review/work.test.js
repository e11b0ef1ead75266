import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { discoverFolders } from '../../main/repos/discover';
import { commitAll, git, write } from '../support/folders';
import { newLedger, tempFolder } from '../support/ledger';

async function started(files, prepare = commitAll) {
  const { root, run, attempt } = await newLedger({ home: tempFolder() });
  for (const name of ['a.txt', 'b.txt', 'gone.txt']) write(root, name, `${name}\n`);
  write(root, '.gitignore', '*.log\n');
  prepare(root);
  await run('add', { slug: 't', title: 'T', status: 'doing', files });
  const work = () => run('panel.work', { slug: 't' }, { caller: 'panel' });
  const diff = async (path) => {
    const reply = await attempt('panel.diff', { slug: 't', path }, { caller: 'panel' });
    return reply.value ?? reply.code;
  };
  return { root, work, diff, paths: async () => (await work()).files.map(({ status, path }) => `${status} ${path}`) };
}

it('shows the task’s files since its start, committed or not, and nothing else', async () => {
  const { root, work, diff, paths } = await started(['a.txt', 'new dir', 'x.log', '../outside']);
  write(root, 'a.txt', 'one\n');
  commitAll(root, 'Change a');
  write(root, 'b.txt', 'other work\n');
  commitAll(root, 'Change b');
  write(root, 'a.txt', 'one\ntwo\n');
  write(root, 'new dir/新.txt', 'new\n');
  write(root, 'x.log', 'ignored\n');

  expect(await work()).toMatchObject({ base: 'start', isWholeCheckout: false, commits: [{ subject: 'Change a' }] });
  expect(await paths()).toEqual(['modified a.txt', 'untracked new dir/新.txt']);
  expect((await diff('a.txt')).lines.slice(1)).toMatchObject([
    { kind: 'removed' },
    { kind: 'added', text: 'one' },
    { kind: 'added', text: 'two' },
  ]);
  expect([await diff('b.txt'), await diff('x.log')]).toEqual(['not-found', 'not-found']);
});

it('shows the whole checkout but the ledger for a task with no files, and degrades for binary and huge ones', async () => {
  const { root, work, diff, paths } = await started([]);
  write(root, 'a.txt', 'line\n'.repeat(500_000));
  write(root, 'image.png', Buffer.from([0, 1, 2]));
  rmSync(join(root, 'gone.txt'));
  git(root, 'mv', 'b.txt', 'c.txt');

  expect((await work()).isWholeCheckout).toBe(true);
  expect(await paths()).toEqual(['modified a.txt', 'renamed c.txt', 'deleted gone.txt', 'untracked image.png']);
  expect([await diff('a.txt'), await diff('image.png')]).toEqual([{ kind: 'too-large' }, { kind: 'binary' }]);
});

it('says what it compares with when there is no start commit, no commit or no git', async () => {
  const { root, work, paths } = await started(['a.txt'], () => undefined);
  expect(await work()).toEqual({ kind: 'no-repository' });
  git(root, 'init');
  expect([(await work()).base, await paths()]).toEqual(['no-commits', ['untracked a.txt']]);
  commitAll(root);
  expect([(await work()).base, await paths()]).toEqual(['uncommitted', []]);
});

it('reports the progress of a scan, and stops when it is cancelled', async () => {
  const { root } = await newLedger();
  for (let index = 0; index < 100; index++) write(root, `folder-${index}/file`, '');
  const control = new AbortController();

  expect(await discoverFolders(root, () => true, { signal: control.signal, report: () => control.abort() })).toEqual({
    folders: 1,
    found: [root],
    cancelled: true,
  });
});
