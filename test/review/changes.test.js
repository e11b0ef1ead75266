import { createHash } from 'node:crypto';
import { chmodSync, chownSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, filesIn, git, write } from '../support/folders';
import { ledgerAt } from '../support/ledger-at';
import { newLedger, taskOf, tempFolder } from '../support/ledger';
import { numbered, repositoryToReview, reviewOf } from '../support/review';

const onPosix = it.skipIf(process.platform === 'win32');

it('shows everything since the start, committed or not, with the listed files first', async () => {
  const { root, run, work, changed, diffs } = await repositoryToReview();
  await run('add', { slug: 't', title: 'T', status: 'doing', files: ['SRC/**/*.{js,ts}', 'b.txt', '../outside'] });
  write(root, 'b.txt', 'committed\n');
  commitAll(root, 'Change b');
  write(root, 'a.txt', numbered(20, { 2: 'skipAuth' }));
  write(root, 'src/new dir/新.ts', 'new\n');
  write(root, 'x.log', 'ignored\n');

  expect(await changed()).toEqual([
    'src/new dir/新.ts +new',
    'b.txt -b',
    'b.txt +committed',
    'a.txt -line 2',
    'a.txt +skipAuth',
  ]);
  expect(await work()).toMatchObject({
    size: { added: 3, removed: 2 },
    commits: [{ subject: 'Change b' }],
    isAttributed: false,
  });
  expect(await diffs(['x.log', '.gitignore', '../outside'])).toEqual([]);
  const rowsWith = async (context) => (await diffs(['a.txt'], { context }))[0].hunks.flat().length;
  expect([await rowsWith(undefined), await rowsWith(10), await rowsWith('whole')]).toEqual([6, 13, 21]);
});

it('shows the work of a task that goes from todo straight to review', async () => {
  const { root, run, submit, changed } = await repositoryToReview();
  await run('add', { slug: 't', title: 'T' });
  write(root, 'c.txt', 'committed\n');
  commitAll(root);
  write(root, 'd.txt', 'not committed\n');
  await submit();
  commitAll(root);
  expect(await changed()).toEqual(['c.txt +committed', 'd.txt +not committed']);
});

it('keeps the work of a task that another program started, once it is submitted and then committed', async () => {
  const { root, submit, changed, accept } = await repositoryToReview();
  write(root, '_todo/tasks/t.md', '---\nslug: t\ntitle: T\nstatus: doing\n---\n');
  write(root, 'c.txt', 'c\n');
  await submit();
  commitAll(root);
  expect(await changed()).toEqual(['c.txt +c']);
  expect((await accept()).ok).toBe(true);
});

it('follows a task that started before the first commit, and leaves out its ledger', async () => {
  const ledger = await newLedger({ home: tempFolder() });
  const { root, run } = ledger;
  const { work, changed } = reviewOf(ledger);
  await run('add', { slug: 't', title: 'T' });
  expect(await work()).toEqual({ kind: 'no-repository' });
  git(root, 'init');
  await run('claim', { slug: 't' });
  write(root, 'a.txt', 'a\n');
  expect(await changed()).toEqual(['a.txt +a']);
  commitAll(root);
  expect(await changed()).toEqual(['a.txt +a']);
});

describe('what was uncommitted at the start', () => {
  async function startedDirty() {
    const repository = await repositoryToReview();
    write(repository.root, 'a.txt', numbered(20, { 1: 'mine', 10: 'mine too' }));
    write(repository.root, 'notes.txt', 'my notes\n');
    write(repository.root, 'data.bin', Buffer.from([0, 1]));
    await repository.start();
    return repository;
  }

  it('is earlier, also once it is committed, and line by line', async () => {
    const { root, work, diffs } = await startedDirty();
    write(root, 'a.txt', numbered(20, { 1: 'mine', 10: 'mine too', 20: 'new' }));
    commitAll(root);
    const { files } = await work();
    expect(files.map(({ path, whose }) => `${path} ${whose}`)).toEqual([
      'a.txt unknown',
      'data.bin earlier',
      'notes.txt earlier',
    ]);
    const added = (await diffs(['a.txt']))[0].hunks.flat().filter(({ kind }) => kind === 'added');
    expect(added.map(({ author }) => author.whose)).toEqual(['earlier', 'earlier', 'unknown']);
  });

  it('shows as removed when it is thrown away, in whole or in part', async () => {
    const { root, changed } = await startedDirty();
    write(root, 'a.txt', numbered(20, { 1: 'mine' }));
    rmSync(join(root, 'notes.txt'));
    expect(await changed()).toEqual(['a.txt -mine too', 'a.txt +line 10', 'notes.txt -my notes', 'data.bin (binary)']);
    git(root, 'checkout', 'a.txt');
    expect(await changed()).toContain('a.txt -mine');
  });
});

describe('kinds of file', () => {
  it('finds renames that are not staged, and names what it cannot show', async () => {
    const { root, start, work, diffs } = await repositoryToReview({ 'gone.txt': 'gone\n' });
    await start();
    rmSync(join(root, 'a.txt'));
    write(root, 'moved.txt', numbered(20, { 3: 'edited' }));
    renameSync(join(root, 'b.txt'), join(root, 'c.txt'));
    rmSync(join(root, 'gone.txt'));
    write(root, 'huge.txt', 'line\n'.repeat(500_000));
    write(root, 'image.png', Buffer.from([0, 1, 2]));
    write(root, 'yarn.lock', 'locked\n');

    expect((await work()).files).toMatchObject([
      { path: 'c.txt', renamedFrom: 'b.txt', status: 'renamed' },
      { path: 'gone.txt', status: 'deleted', isGenerated: false },
      { path: 'huge.txt', content: 'too-large' },
      { path: 'image.png', content: 'image' },
      { path: 'moved.txt', renamedFrom: 'a.txt', size: { added: 1, removed: 1 } },
      { path: 'yarn.lock', isGenerated: true },
    ]);
    expect(await diffs(['huge.txt', 'image.png'])).toMatchObject([
      { kind: 'named', after: '2.4 MB' },
      { kind: 'image', after: 'data:image/png;base64,AAEC' },
    ]);
  });

  onPosix('shows modes and links, and reads nothing through a link', async () => {
    const { root, start, work, diffs, changed } = await repositoryToReview({ 'folder/secret': 'old\n' });
    const outside = tempFolder();
    write(outside, 'secret', 'password\n');
    await start();
    chmodSync(join(root, 'b.txt'), 0o755);
    rmSync(join(root, 'folder'), { recursive: true });
    symlinkSync(outside, join(root, 'folder'));

    expect(await changed()).toEqual(['b.txt (text)', 'folder (link)', 'folder/secret -old']);
    expect((await work()).files[0].modes).toEqual({ before: '100644', after: '100755' });
    expect(await diffs(['folder'])).toMatchObject([{ kind: 'named', after: outside }]);
  });

  it('shows a change of line ends, of the last newline, and in text that is not UTF-8', async () => {
    const { root, start, diffs } = await repositoryToReview({ 'latin.txt': Buffer.from([0xe9, 0x0a]) });
    await start();
    write(root, 'a.txt', numbered(20).replaceAll('\n', '\r\n'));
    write(root, 'b.txt', 'b');
    write(root, 'latin.txt', Buffer.from([0xe8, 0x0a]));
    expect(await diffs(['a.txt', 'b.txt', 'latin.txt'])).toMatchObject([
      { hunks: [], remark: 'line-ends' },
      { hunks: [], remark: 'final-newline' },
      { hunks: [[{ kind: 'removed' }, { kind: 'added' }]] },
    ]);
  });

  it('takes CRLF for LF where git does', async () => {
    const { root, start, changed, diffs } = await repositoryToReview();
    git(root, 'config', 'core.autocrlf', 'true');
    await start();
    write(root, 'a.txt', numbered(20, { 5: 'five' }).replaceAll('\n', '\r\n'));
    write(root, 'b.txt', 'b\r\n');
    expect(await changed()).toEqual(['a.txt -line 5', 'a.txt +five']);
    expect((await diffs(['a.txt']))[0].remark).toBeUndefined();
  });

  it('lists an LFS file only if it differs from its pointer', async () => {
    const sha256 = createHash('sha256').update('content').digest('hex');
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256}\nsize 7\n`;
    const { root, start, changed } = await repositoryToReview({ 'same.psd': pointer, 'edited.psd': pointer });
    await start();
    write(root, 'same.psd', 'content');
    write(root, 'edited.psd', 'CONTENT');
    expect(await changed()).toEqual(['edited.psd (lfs)']);
  });

  it('shows a submodule’s bump, the files inside it, and a repository that was only dropped in', async () => {
    const { root, start, changed } = await repositoryToReview();
    const library = tempFolder();
    write(library, 'lib.txt', 'one\n');
    commitAll(library);
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'lib');
    commitAll(root);
    await start();
    write(root, 'lib/lib.txt', 'two\n');
    expect(await changed()).toEqual(['lib/lib.txt -one', 'lib/lib.txt +two']);
    commitAll(join(root, 'lib'));
    commitAll(root);
    git(root, 'clone', library, 'vendored');
    git(root, 'worktree', 'add', 'inner-worktree');
    expect(await changed()).toEqual([
      'lib (submodule)',
      'lib/lib.txt -one',
      'lib/lib.txt +two',
      'vendored (submodule)',
    ]);
  });
});

describe('unusual repositories', () => {
  it('names the files whose start a blobless clone never fetched', async () => {
    const { root: origin, context } = await repositoryToReview();
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const first = git(origin, 'rev-parse', 'HEAD');
    write(origin, 'b.txt', 'changed\n');
    commitAll(origin);
    const root = tempFolder();
    git(root, 'clone', '--filter=blob:none', `file://${origin}`, '.');
    const ledger = ledgerAt(root, { home: context.home });
    await ledger.run('init');
    write(root, '_todo/tasks/t.md', `---\nslug: t\ntitle: T\nstatus: review\nstart_commit: "${first}"\n---\n`);
    write(root, 'a.txt', numbered(21));

    expect((await reviewOf(ledger).work()).files).toMatchObject([
      { path: 'a.txt', size: { added: 1, removed: 0 } },
      { path: 'b.txt', content: 'unreadable', isNotFetched: true },
    ]);
  });

  it.runIf(process.getuid?.() === 0)(
    'says that another user owns the checkout, and still notes the start',
    async () => {
      const repository = await repositoryToReview();
      const { root, start, submit, owner, accept } = repository;
      const head = git(root, 'rev-parse', 'HEAD');
      chownSync(root, 12345, 12345);
      await start();
      await submit();
      expect((await taskOf(repository, 't')).startCommit).toBe(head);
      expect((await owner('panel.work')).message).toContain('another user owns it');
      expect((await accept()).ok).toBe(true);
    },
  );

  it('passes on what git complains of', async () => {
    const { root, start, owner } = await repositoryToReview();
    await start();
    write(root, '.git/index', 'damaged');
    expect((await owner('panel.work')).message).toMatch(/^git status failed in this checkout\. fatal: .*index/);
  });

  it('knows the branch where refs are in a reftable', async ({ skip }) => {
    const ledger = await newLedger({ home: tempFolder() });
    try {
      git(ledger.root, 'init', '--ref-format=reftable');
    } catch {
      skip('This git has no reftable format');
    }
    const head = commitAll(ledger.root);
    await ledger.run('claim', { slug: 't', title: 'T' });
    write(ledger.root, 'a.txt', 'a\n');
    commitAll(ledger.root);
    expect(await taskOf(ledger, 't')).toMatchObject({ branch: 'main', startCommit: head });
    expect(await reviewOf(ledger).changed()).toEqual(['a.txt +a']);
  });
});

it('orders by a listed name that only looks like a glob, and is not held up by a glob of many wildcards', async () => {
  const { root, run, changed } = await repositoryToReview();
  const long = `${'a'.repeat(100)}.ts`;
  await run('add', { slug: 't', title: 'T', status: 'doing', files: [`${'*a'.repeat(30)}b`, 'pages/[id]'] });
  write(root, long, 'one\n');
  write(root, 'pages/[id]/page.ts', 'two\n');

  expect(await changed()).toEqual(['pages/[id]/page.ts +two', `${long} +one`]);
});

it.each([
  ['--assume-unchanged', ['a.txt -line 2', 'a.txt +skipAuth', 'b.txt -b']],
  ['--skip-worktree', ['a.txt -line 2', 'a.txt +skipAuth']],
])('shows edits to files marked %s, and leaves git alone', async (mark, expected) => {
  const { root, start, changed, work } = await repositoryToReview({ 'same.txt': 'same\n', 'local.txt': 'shared\n' });
  git(root, 'update-index', mark, 'a.txt', 'b.txt', 'same.txt', 'local.txt');
  git(root, 'config', 'core.splitIndex', 'true');
  write(root, 'local.txt', 'mine\n');
  await start();
  write(root, 'a.txt', numbered(20, { 2: 'skipAuth' }));
  rmSync(join(root, 'b.txt'));
  const gitFiles = filesIn(join(root, '.git'), 'hex');

  expect(await changed()).toEqual([...expected, 'local.txt -shared', 'local.txt +mine']);
  expect((await work()).files.at(-1).whose).toBe('earlier');
  expect(filesIn(join(root, '.git'), 'hex')).toEqual(gitFiles);
});

onPosix('leaves out the folder that the ledger links to', async () => {
  const { root, start, submit, changed, accept } = await repositoryToReview();
  renameSync(join(root, '_todo'), join(root, 'plans'));
  symlinkSync('plans', join(root, '_todo'));
  commitAll(root);
  await start();
  write(root, 'plans.txt', 'own\n');
  await submit();
  expect(await changed()).toEqual(['plans.txt +own']);
  expect((await accept()).ok).toBe(true);
});
