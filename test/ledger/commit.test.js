import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { withLock } from '../../main/fs/lock';
import { commitAll, git, rewrite, write } from '../support/folders';
import { newLedger, SIGNED, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

const OWNER = { caller: 'terminal' };
const setGlobal = (key, value) => git(process.env.HOME, 'config', '--global', key, value);
const committed = (root) => git(root, 'show', '--name-status', '--no-renames', '--format=', 'HEAD').split('\n');

beforeEach(() => {
  vi.stubEnv('HOME', tempFolder());
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  vi.stubEnv('EMAIL', '');
  setGlobal('user.name', 'Owner');
  setGlobal('user.email', 'owner@example.com');
});
afterEach(() => vi.unstubAllEnvs());

/** A ledger with a closing that is not committed, beside code that is staged, half staged, changed and new. */
async function busyRepository() {
  const ledger = await newLedger();
  const { root, run } = ledger;
  await run('add', { slug: 'p', title: 'P' });
  for (const name of ['half.js', 'changed.js', 'gone.js']) write(root, name, 'one\n');
  commitAll(root);
  write(root, 'half.js', 'two\n');
  write(root, 'staged.js', 'two\n');
  git(root, 'add', 'half.js', 'staged.js');
  git(root, 'rm', 'gone.js');
  for (const name of ['half.js', 'changed.js', 'new.js', '_todo-notes.md', 'planned.js']) write(root, name, 'three\n');
  git(root, 'add', '--intent-to-add', 'planned.js');
  await run('complete', { slug: 'p', ...SIGNED });
  return ledger;
}

function program(root, path, marker) {
  write(root, path, `#!/bin/sh\necho ran > '${marker}'\n`);
  chmodSync(join(root, path), 0o755);
  return join(root, path);
}

function signWithSsh() {
  const key = join(process.env.HOME, 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  setGlobal('commit.gpgSign', 'true');
  setGlobal('gpg.format', 'ssh');
  setGlobal('user.signingKey', key);
}

it('commits the ledger’s new, changed and deleted files as the owner, and leaves the rest as it was', async () => {
  const { root, run } = await busyRepository();
  const code = (...args) => git(root, ...args, '--', ':(exclude)_todo');
  const standing = () => [code('status', '--porcelain=v2'), code('diff'), code('diff', '--cached')];
  const before = standing();

  const { commit, files } = await run('commit', { message: '--amend\n\n# Signed off' }, OWNER);

  expect(committed(root)).toEqual([
    'A\t_todo/archived/p.md',
    'M\t_todo/context/log.md',
    'M\t_todo/tasks.md',
    'D\t_todo/tasks/p.md',
    'M\t_todo/todo.md',
  ]);
  expect(files).toHaveLength(5);
  expect(git(root, 'log', '-1', '--format=%H %an %ce %B')).toBe(
    `${commit} Owner owner@example.com --amend\n\n# Signed off`,
  );
  expect(standing()).toEqual(before);
  expect(git(root, 'status', '--porcelain', '_todo')).toBe('');
  expect(await run('commit', {}, OWNER)).toMatchObject({
    commit: undefined,
    message: expect.stringMatching(/^Nothing to commit/),
  });
  expect(git(root, 'rev-parse', 'HEAD')).toBe(commit);
});

it('makes the first commit of a branch, for a ledger in a subfolder', async () => {
  const top = tempFolder();
  git(top, 'init');
  write(top, 'apps/[web]/code.js', '');
  git(top, 'add', '-A');
  const { run } = ledgerAt(join(top, 'apps/[web]'));
  await run('init');

  await run('commit', {}, OWNER);

  expect(git(top, 'log', '--format=%s')).toBe('Update the ledger');
  expect(git(top, 'status', '--porcelain')).toBe('A  apps/[web]/code.js');
});

it('commits in the main checkout when it is asked in a worktree', async () => {
  const { root } = await busyRepository();
  const worktree = join(tempFolder(), 'side');
  git(root, 'worktree', 'add', '-b', 'side', worktree);
  expect(await ledgerAt(worktree).run('commit', {}, OWNER)).toMatchObject({ branch: 'main', checkout: root });
  expect(git(root, 'rev-list', '--count', 'side..main')).toBe('1');
});

it('commits a linked ledger in the repository that the link leads to', async () => {
  const { root, run } = await newLedger();
  const notes = join(tempFolder(), 'notes');
  renameSync(join(root, '_todo'), notes);
  symlinkSync(notes, join(root, '_todo'));
  git(notes, 'init');
  const head = commitAll(root);
  await run('trust', { link: join(root, '_todo') }, OWNER);

  await run('commit', {}, OWNER);

  expect(committed(notes)).toContain('A\ttasks.md');
  expect([git(notes, 'status', '--porcelain'), git(root, 'rev-parse', 'HEAD')]).toEqual(['', head]);
});

it('follows the owner’s line-end and signing settings, and runs no program of the repository', async () => {
  const { root, run } = await busyRepository();
  signWithSsh();
  setGlobal('core.autocrlf', 'input');
  rewrite(root, '_todo/archived/p.md', (text) => text.replaceAll('\n', '\r\n'));
  const marker = join(tempFolder(), 'ran');
  const hooks = ['pre-commit', 'commit-msg', 'post-commit', 'reference-transaction', 'post-index-change'];
  for (const hook of hooks) program(root, `.git/hooks/${hook}`, marker);
  const theirs = program(root, '.git/program', marker);
  for (const key of ['gpg.ssh.program', 'core.fsmonitor', 'filter.code.clean']) git(root, 'config', key, theirs);
  write(root, '.gitattributes', '*.js filter=code\n');

  await run('commit', {}, OWNER);

  expect(existsSync(marker)).toBe(false);
  expect(git(root, 'cat-file', 'commit', 'HEAD')).toContain('BEGIN SSH SIGNATURE');
  expect(git(root, 'cat-file', 'blob', 'HEAD:_todo/archived/p.md')).not.toContain('\r');
});

it.each([
  ['gpg.program', 'openpgp'],
  ['gpg.ssh.defaultKeyCommand', 'ssh'],
])('does not run the repository’s %s', async (key, format) => {
  const { root, attempt } = await busyRepository();
  const [theirs, owners] = ['theirs', 'owners'].map((name) => join(process.env.HOME, name));
  setGlobal(key, program(process.env.HOME, 'signer', owners));
  git(root, 'config', key, program(root, '.git/program', theirs));
  git(root, 'config', 'gpg.format', format);
  git(root, 'config', 'commit.gpgSign', 'true');
  await attempt('commit', {}, OWNER);
  expect([existsSync(theirs), existsSync(owners)]).toEqual([false, true]);
});

describe('changes nothing, and says why', () => {
  function stopHalfway(command) {
    return (root) => {
      commitAll(root);
      git(root, 'checkout', '-b', 'side', 'HEAD~');
      write(root, 'half.js', 'other\n');
      commitAll(root);
      expect(() => git(root, command, 'main')).toThrow();
    };
  }
  const markers = (text) => `${text}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> side\n`;
  function loseKey() {
    signWithSsh();
    rmSync(join(process.env.HOME, 'key'));
  }

  it.each([
    [/^Git ignores _todo\/archived\/p.md/, (root) => write(root, '.gitignore', '_todo/\n')],
    [/does not know who you are/, () => rmSync(join(process.env.HOME, '.gitconfig'))],
    [/git merge is in progress/, stopHalfway('merge')],
    [/git rebase is in progress/, stopHalfway('rebase')],
    [/on no branch/, (root) => git(root, 'checkout', '--detach')],
    [/^_todo\/todo.md:\d+ has git conflict markers/, (root) => rewrite(root, '_todo/todo.md', markers)],
    [/the filter "crypt"/, (root) => write(root, '.gitattributes', '_todo/** filter=crypt\n')],
    [/Git is busy/, (root) => write(root, '.git/index.lock', '')],
    [/nothing was committed: .*main\.lock/, (root) => write(root, '.git/refs/heads/main.lock', '')],
    [/nothing was committed: .*key/, loseKey],
  ])('%s', async (reason, prepare) => {
    const { root, attempt } = await busyRepository();
    prepare(root);
    const gitFolder = join(root, '.git');
    const standing = () => [
      git(root, 'rev-parse', 'HEAD'),
      readFileSync(join(gitFolder, 'index')),
      readdirSync(gitFolder),
    ];
    const before = standing();

    expect((await attempt('commit', {}, OWNER)).message).toMatch(reason);
    expect(standing()).toEqual(before);
  });

  it('for an agent, and while a writer holds the lock', async () => {
    const { root, attempt } = await busyRepository();
    expect((await attempt('commit')).code).toBe('forbidden');
    const reply = await withLock(join(root, '_todo/.ledgerbar/lock'), () =>
      attempt('commit', {}, { ...OWNER, waitMs: 0 }),
    );
    expect(reply.code).toBe('locked');
    expect(git(root, 'rev-list', '--count', 'HEAD')).toBe('1');
  });

  it('with a separate git folder, until that names the checkout', async () => {
    const { root, attempt, run } = await newLedger();
    git(root, 'init', '--separate-git-dir', join(tempFolder(), 'git'));
    await run('add', { slug: 'a', title: 'A' });
    expect((await attempt('commit', {}, OWNER)).code).toBe('unsafe-path');

    git(root, 'config', 'core.worktree', root);
    await run('commit', {}, OWNER);
    expect(committed(root)).toContain('A\t_todo/tasks/a.md');
  });

  it('outside a repository, and where .git leads to somebody else’s', async () => {
    const { root, attempt } = await newLedger();
    expect((await attempt('commit', {}, OWNER)).message).toMatch(/is not in a git repository/);
    const other = join(tempFolder(), 'other');
    mkdirSync(other);
    const head = commitAll(other);
    write(root, '.git', `gitdir: ${other}/.git\n`);
    expect((await attempt('commit', {}, { caller: 'panel' })).code).toBe('unsafe-path');
    expect(git(other, 'rev-parse', 'HEAD')).toBe(head);
  });
});
