import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scanFolders } from '../../main/operations/repos/scan';
import { suggestFolders } from '../../main/operations/repos/suggest';
import { listRecent, saveRecent } from '../../main/repos/recent';
import { usualCodeFolders } from '../../main/repos/usual-folders';
import { commitAll, git, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

const LIST = '- [ ] Ship it\n';

/** A user's home folder, with Ledgerbar's home in it. */
function computer() {
  const folder = tempFolder();
  const home = join(folder, '.ledgerbar');
  const env = { HOME: folder, LEDGERBAR_HOME: home };
  const at = (path) => join(folder, path);
  function repository(path, files = {}) {
    mkdirSync(at(path), { recursive: true });
    git(at(path), 'init', '-q');
    for (const [name, text] of Object.entries(files)) write(at(path), name, text);
    return at(path);
  }
  const scan = (...paths) => scanFolders(paths, { cwd: folder, home, env });
  return { folder, home, env, at, repository, scan };
}

const addLedger = (root) => ledgerAt(root, { home: tempFolder() }).run('init');

describe('the scan', () => {
  it('adds repositories with any tool’s tasks, counts them by kind, and only offers the rest', async () => {
    const { home, repository, scan } = computer();
    const found = [
      repository('a', { 'TODO.md': LIST, 'tasks/todo.md': LIST, 'openspec/changes/x/tasks.md': LIST }),
      repository('b', { 'openspec/changes/x/tasks.md': LIST, 'openspec/changes/y/tasks.md': LIST }),
      repository('c', { '.kiro/specs/x/tasks.md': LIST, 'specs/001-x/tasks.md': LIST }),
      repository('d', { '.beads/issues.jsonl': '{}', '.taskmaster/tasks/tasks.json': '{}' }),
      repository('e', { 'backlog/tasks/task-1 - One.md': '' }),
    ];
    await addLedger(found[4]);
    const withoutTasks = [repository('plain'), repository('prose', { 'TODO.md': 'Nothing for now.\n' })];

    const result = await scan('.');

    expect(result).toMatchObject({ found, added: found, withoutTasks });
    expect(
      listRecent(home)
        .map(({ root }) => root)
        .sort(),
    ).toEqual(found);
    expect(result.message).toContain('Found 5 repositories with tasks');
    expect(result.message).toContain(
      '  Ledger: 1\n  Checklist: 1\n  OpenSpec: 2\n  Kiro: 1\n  spec-kit: 1\n  beads: 1\n  Task Master: 1\n  Backlog.md: 1\n',
    );
    expect(result.message).toContain(`2 git repositories have no tasks yet:\n  ${withoutTasks[0]}\n`);
    expect((await scan('.')).added).toEqual([]);
  });

  it('takes no subfolder, submodule or loose checklist for a repository', async () => {
    const { folder, at, repository, scan } = computer();
    const app = repository('app', { 'docs/TODO.md': LIST, 'test/openspec/changes/x/tasks.md': LIST });
    write(app, 'library/.git', 'gitdir: ../.git/modules/library\n');
    write(app, 'library/TODO.md', LIST);
    write(folder, 'notes/tasks/todo.md', LIST);
    write(folder, 'no-git/.kiro/specs/x/tasks.md', LIST);

    expect(await scan('.')).toMatchObject({ found: [at('no-git')], withoutTasks: [app] });
  });

  it('offers a repository once, and not if it is listed, removed or has a ledger further down', async () => {
    const { home, at, repository, scan } = computer();
    const app = repository('app', { file: '' });
    commitAll(app);
    git(app, 'worktree', 'add', '-q', at('app-fix'));
    await saveRecent(home, repository('listed'), {});
    await saveRecent(home, repository('removed'), { removed: true });
    repository('mono', { 'api/file': '' });
    await addLedger(at('mono/api'));

    expect(await scan('.')).toMatchObject({ found: [at('mono/api')], withoutTasks: [app], removed: [at('removed')] });
  });

  it('looks once in folders that overlap, and gives a next step when they hold nothing', async () => {
    const { folder, scan } = computer();
    write(folder, 'code/inner/file', '');

    expect((await scan('code', 'code/inner', 'code')).message).toBe(
      'Found no tasks in 2 folders.\nScan another folder, or run "ledgerbar init" in a project to give it a ledger.',
    );
  });
});

describe('the folders on offer', () => {
  it.each([
    ['linux', '/home/me', ['/home/me/code', '/home/me/Projects', '/home/me/Documents/GitHub']],
    ['darwin', '/Users/me', ['/Users/me/Developer', '/Users/me/src']],
    ['win32', 'D:\\Users\\me', ['D:\\Users\\me\\source\\repos', 'D:\\Users\\me\\Documents\\GitHub', 'D:\\dev']],
  ])('follow the customs of %s', (platform, homeFolder, expected) => {
    expect(usualCodeFolders(platform, homeFolder)).toEqual(expect.arrayContaining(expected));
  });

  it('include none that macOS guards with a question', () => {
    expect(usualCodeFolders('darwin', '/Users/me').join()).not.toMatch(/Documents|Desktop|Downloads/);
  });

  it('are those that exist, once each, and the unlisted repositories in which agents worked', async () => {
    const { folder, home, env, at, repository } = computer();
    write(folder, 'code/file', '');
    write(folder, 'dev', 'A file.');
    symlinkSync(at('code'), at('src'));
    repository('.');
    repository('elsewhere/api', { 'lib/file': '' });
    await saveRecent(home, repository('listed'), {});
    await saveRecent(home, repository('removed'), { removed: true });
    for (const [index, path] of ['elsewhere/api/lib', 'elsewhere/api', 'listed', 'removed', 'elsewhere'].entries()) {
      await agentOf({ root: at(path), env }, `session-${index}`).prompt();
    }

    expect(suggestFolders(home, folder, 'linux')).toEqual({ usual: [at('code')], worked: [at('elsewhere/api')] });
  });
});
