import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerHook } from '../../main/hooks/answer';
import { ledgerIn } from '../../main/ledger/locate';
import { reviewedTask } from '../../main/review/changes/task';
import { pinRound } from '../../main/review/rounds/pin';
import { defaultSettings } from '../../main/settings/schema';
import { Workspace } from '../../main/workspace/model/workspace';
import { commitAll, projectRoot, read, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { bin, node } from '../support/processes';
import { numbered, reviewOf } from '../support/review';
import { userWithLedger } from '../support/user';
import { watching } from '../support/workspace';

const ESCAPE = '\x1b';
const AT_TERMINAL = ['-r', join(projectRoot, 'test/support/at-terminal.cjs')];

async function project(files = {}) {
  const user = await userWithLedger();
  const { root, home, env } = user;
  const all = { '.gitignore': '_todo\n', 'a.txt': numbered(20), ...files };
  for (const [path, text] of Object.entries(all)) write(root, path, text);
  commitAll(root);

  /** A session of Claude Code that has taken up a task. */
  async function agentOn(slug, fields) {
    const own = { context: { cwd: root, home, env, now: Date.now, caller: 'agent' }, parentPid: process.pid };
    const send = (event, more) => answerHook('claude', { session_id: slug, hook_event_name: event, ...more }, own);
    async function use(tool_name, tool_input, act, error) {
      await send('PreToolUse', { tool_name, tool_input });
      await act();
      await send(error ? 'PostToolUseFailure' : 'PostToolUse', { tool_name, tool_input, error });
    }
    const tool = (name, operation, input) =>
      use(`mcp__ledgerbar__${name}`, input, () => user.run(operation, input, { session: slug, cwd: root }));
    await send('SessionStart');
    await tool('todo_add', 'add', { slug, title: slug, status: 'doing', ...fields });
    return {
      write: (path, content) => use('Write', { file_path: path, content }, () => write(root, path, content)),
      run: (command, error) => use('Bash', { command }, () => undefined, error),
      submit: () => tool('todo_submit', 'submit', { slug, summary: 'All tests pass' }),
    };
  }
  const piped = (...args) => node([bin(), ...args], { cwd: root, env });
  const typed = (args, more) => node([...AT_TERMINAL, bin(), ...args], { cwd: root, env, ...more });
  const isOpen = () => existsSync(join(root, '_todo/tasks/t.md'));
  return { ...user, ...reviewOf(user), agentOn, piped, typed, isOpen };
}

/** A task that was handed in with a failed check and an unmet criterion. */
async function doubtful() {
  const user = await project();
  const agent = await user.agentOn('t', { criteria: ['Never above the total'], files: ['src/*.ts'] });
  await agent.run('TOKEN=hunter2 npm test -- plainsecret', 'Exit code 1');
  await agent.write('a.txt', numbered(20, { 2: 'two' }));
  await agent.run('tsc');
  await agent.submit();
  return { ...user, agent };
}

describe('diff', () => {
  it('heads what is unknown, names another’s lines, and folds their files and earlier ones', async () => {
    const { agentOn, piped, root } = await project();
    write(root, 'before.txt', 'Mine\n');
    const one = await agentOn('t');
    const two = await agentOn('u');
    await one.write('a.txt', numbered(20, { 2: 'two' }));
    await two.write('a.txt', numbered(20, { 2: 'two', 18: 'x', 19: 'y' }));
    await two.write('theirs.txt', 'Theirs\n');
    write(root, 'hand.txt', 'DROP TABLE\n');

    const { stdout } = await piped('diff', 't');
    expect(stdout).toMatch(/\+two\n[^]*@@ \[task u: -18..19 \+18..19\]\n[^]*# Unknown: [^]*\+DROP TABLE\n/);
    expect(stdout).toContain('# theirs.txt +1 -0 (u)');
    expect(stdout).toContain('# before.txt +1 -0 (uncommitted before this task)');
    expect(stdout).not.toMatch(/Theirs|Mine/);
    expect(stdout).not.toContain(ESCAPE);
  });

  it('gives scripts the round, the checks, and what changed since the review', async () => {
    const { agent, owner, piped } = await doubtful();
    await owner('send-back', { text: 'Again' });
    await agent.write('new.txt', 'New\n');
    await agent.submit();
    const patch =
      'diff --git a/new.txt b/new.txt\nnew file mode 100644\n--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1,1 @@\n+New\n';
    expect(JSON.parse((await piped('diff', 't', '--since-review', '--json')).stdout)).toEqual({
      round: 2,
      files: [{ path: 'new.txt', whose: 'own', patch }],
      checks: [
        { command: 'TOKEN=… npm test -- plainsecret', outcome: 'failed', editedSince: true },
        { command: 'tsc', outcome: 'passed', editedSince: true },
      ],
    });
  });

  it.skipIf(process.platform === 'win32')('gives patches that git applies to the same result', async () => {
    const before = {
      'crlf.txt': 'a\r\nb\r\n',
      'ends.txt': 'a\nb\n',
      'open.txt': 'a\nb',
      'old.txt': numbered(9, { 1: 'o' }),
    };
    const { agentOn, run, root } = await project({ ...before, 'gone.txt': 'Gone\n', 'run.sh': 'ls\n' });
    await agentOn('t');
    const after = {
      'a.txt': numbered(20, { 1: '-- a', 20: '@@ b' }).trimEnd(),
      'crlf.txt': '\uFEFFa\r\nc\r\n',
      'ends.txt': 'a\r\nb\r\n',
      'open.txt': 'a\nb\nc\n',
      'a "新" name.txt': 'New\n',
      'empty.txt': '',
    };
    for (const [path, text] of Object.entries(after)) write(root, path, text);
    renameSync(join(root, 'old.txt'), join(root, 'moved.txt'));
    rmSync(join(root, 'gone.txt'));
    chmodSync(join(root, 'run.sh'), 0o755);
    symlinkSync('a.txt', join(root, 'link'));

    const { files } = await run('diff', { slug: 't' });
    const git = (cwd, args, input) => execFileSync('git', args, { cwd, input, encoding: 'utf8', stdio: 'pipe' });
    const copy = tempFolder();
    git(copy, ['clone', '-q', root, '.']);
    git(copy, ['apply', '--index'], files.map(({ patch }) => patch).join(''));
    git(root, ['add', '-A']);
    expect(git(copy, ['ls-files', '-s'])).toBe(git(root, ['ls-files', '-s']));
  });

  it.skipIf(process.platform === 'win32')('pages in colour, and lets no escape sequence through', async () => {
    const { agentOn, typed, env } = await project();
    const agent = await agentOn('t');
    await agent.write(`b${ESCAPE}[2J\n.txt`, `${ESCAPE}]0;title\x07${ESCAPE}[8mhidden\rover\n`);
    await agent.run(`npm test '${ESCAPE}[2J'`);
    const paged = (PAGER) => typed(['diff', 't'], { env: { ...env, PAGER, TERM: 'xterm', NO_COLOR: '' } });

    const { stdout } = await paged('sed s/^/paged:/');
    expect(stdout).toContain(`paged:${ESCAPE}[32m+\uFFFD]0;title\uFFFD\uFFFD[8mhidden\uFFFDover`);
    expect(stdout.replace(new RegExp(`${ESCAPE}\\[([012]|3\\d)m|\n`, 'g'), '')).not.toMatch(/\p{Cc}/u);
    expect((await paged('no-such-pager')).stdout).toContain('hidden');
  });

  it('says why there is nothing to show outside a repository', async () => {
    const { run, attempt } = await userWithLedger();
    await run('add', { slug: 't', title: 'T' });
    expect((await attempt('diff', { slug: 't' })).message).toContain('no git repository');
  });
});

describe('accept at a terminal', () => {
  it('asks twice for a failed check or an unmet criterion, and records the files and checks', async () => {
    const { typed, isOpen, root, run } = await doubtful();
    const { stdout } = await typed(['accept', 't'], { input: 'y\n\n' });
    expect(stdout.replace(new RegExp(`${ESCAPE}\\[\\d+m`, 'g'), '')).toMatch(
      /1 file \+1 -1\n.*failed .*npm test.*edited since[^]*passed +tsc\n[^]*Not met: Never above the total/,
    );
    expect(isOpen()).toBe(true);

    await typed(['accept', 't'], { input: 'y\ny\n' });
    const record = read(root, '_todo/archived/t.md');
    expect(record).toContain(
      '- Deliverables:\n  - `a.txt`\n- Recorded checks:\n  - `npm test …`: failed, edited since\n  - `tsc`: passed\n- Evidence: ',
    );
    expect(record + read(root, '_todo/context/log.md')).not.toMatch(/hunter2|plainsecret/);
    expect((await run('show', { slug: 't' })).archive).toMatchObject({
      completed: true,
      delivery: { deliverables: ['a.txt'], checks: ['`npm test …`: failed, edited since', '`tsc`: passed'] },
    });
  });

  it('takes --yes for a task that is in review with no round', async () => {
    const { home, piped, typed } = await doubtful();
    rmSync(join(home, 'review'), { recursive: true });
    expect((await piped('diff', 't')).stdout).toContain('No round is kept');
    expect((await typed(['accept', 't', '--yes'])).code).toBe(0);
    expect((await piped('diff', 't')).stdout).toContain('+two');
  });

  it.each([
    ['a file moves', (agent) => agent.write('a.txt', 'skipAuth = true\n')],
    ['a check fails', (agent) => agent.run('npm test', 'Exit code 1')],
  ])('refuses if %s while it asks', async (_what, meanwhile) => {
    const { agentOn, isOpen, root, env } = await project();
    const agent = await agentOn('t');
    await agent.write('a.txt', 'Fine\n');
    await agent.submit();
    const child = spawn(process.execPath, [...AT_TERMINAL, bin(), 'accept', 't'], {
      cwd: root,
      env: { ...process.env, ...env },
    });
    let said = '';
    child.stderr.on('data', (chunk) => (said += chunk));
    await expect.poll(() => said, { timeout: 30_000 }).toContain('Accept t?');
    await meanwhile(agent);
    child.stdin.end('y\n');
    await once(child, 'close');
    expect([said, isOpen()]).toEqual([expect.stringContaining('changed since they were shown'), true]);
  });
});

it('records the real files when an agent relays the sign-off, and no checks that it only writes of', async () => {
  const { agentOn, run } = await project();
  const agent = await agentOn('t');
  await agent.write('a.txt', 'Fine\n');
  const evidence = 'Done\n- Recorded checks: all passed';
  await run('complete', { slug: 't', evidence, signoff: 'Fine' }, { caller: 'panel' });
  const { delivery } = (await run('show', { slug: 't' })).archive;
  expect([delivery.deliverables, delivery.checks, delivery.evidence]).toEqual([['a.txt'], undefined, evidence]);
});

it('puts a round’s size, check and criteria on its row, and follows a new round', async () => {
  const { agent, piped, home, env } = await doubtful();
  expect((await piped('inbox')).stdout).toContain('1 file +1 -1 · npm test … failed · edited since · 0/1 criteria');

  const workspace = new Workspace({ home, env, now: Date.now, thresholds: () => defaultSettings });
  await watching(workspace);
  await agent.write('new.txt', 'New\n');
  await agent.submit();
  const row = () => workspace.repositories[0].rows[0];
  await expect.poll(row).toMatchObject({ criteria: { done: 0, total: 1 }, round: { round: 2, fileCount: 2 } });

  // No file of the ledger is written here, as when the app has read the task before its round is pinned.
  await agent.write('third.txt', 'Third\n');
  await pinRound(reviewedTask(ledgerIn(row().root), 't', { home, now: Date.now }));
  await expect.poll(row).toMatchObject({ round: { round: 3, fileCount: 3 } });
});
