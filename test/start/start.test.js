import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../main/fs/find-program';
import { claude } from '../../main/hosts/claude/host';
import { startText } from '../../main/hosts/protocol/wake-text';
import { commandLine } from '../../main/hosts/terminal/command-line';
import { commitAll, git, read, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { PANEL, readerOf } from '../support/messages';
import { bin, helper, node } from '../support/processes';
import { recordingCodex, shellProgram } from '../support/programs';

const TERMINAL = { caller: 'terminal' };
/** The usual folders are searched whatever PATH says, so a real Codex there cannot be hidden from a test. */
const hasRealCodex = findProgram('codex', '') !== undefined;
const CODEX = { id: 'codex', folderVariables: ['CODEX_HOME'] };

/** A repository with the task `a`, a stand-in for Codex that ends with `ending`, and a terminal that runs its command. */
async function owner({ ending, below = '' } = {}) {
  const folder = tempFolder();
  const tools = tempFolder();
  const parent = tempFolder();
  const top = join(parent, "it's $(api)");
  const root = join(top, below);
  const home = join(folder, 'state');
  const env = { HOME: folder, LEDGERBAR_HOME: home, PATH: `${tools}:/usr/bin:/bin`, SHELL: '/bin/sh' };
  mkdirSync(root, { recursive: true });
  git(top, 'init', '-q', '-b', 'main');
  write(top, 'code.txt', 'one\n');
  commitAll(top);
  const user = { ...ledgerAt(root, { env, home }), env, home, tools, top, parent };
  await user.run('init');
  await user.run('add', { slug: 'a', title: 'Secret title', goal: 'Secret goal' });
  const useTerminal = (terminal) => write(home, 'settings.json', JSON.stringify({ terminal }));
  useTerminal(shellProgram(tools, 'terminal', 'shift; exec "$@"'));
  return {
    ...user,
    useTerminal,
    runs: recordingCodex(tools, ending),
    open: (more) => user.attempt('start.open', { slug: 'a', agent: 'codex', ...more }, PANEL),
    here: (more, context) => user.attempt('start', { slug: 'a', agent: 'codex', ...more }, { ...TERMINAL, ...context }),
    give: (session, context) => user.attempt('start.give', { slug: 'a', session }, { ...PANEL, ...context }),
    traces: () => [git(top, 'branch'), git(top, 'worktree', 'list'), readdirSync(parent)],
  };
}

async function idleAgent(user, id, traits = CODEX) {
  const agent = readerOf(user, id, traits);
  await agent.start();
  return agent;
}

it('has a first prompt that is not the owner’s, and that passes a Windows batch file', () => {
  const eventOf = (prompt) =>
    claude.hooks.decode({ hook_event_name: 'UserPromptSubmit', session_id: 'one', prompt }, 'linux').event;
  expect(eventOf(startText('JIRA-1.2'))).toMatchObject({ isFromOwner: false, text: '' });
  expect(eventOf(`${startText('a')}Close it`)).toMatchObject({ isFromOwner: true, text: 'Close it' });
  const command = { cwd: 'C:\\', program: 'codex.cmd', args: [startText('a')], env: {} };
  expect(commandLine(command, 'win32')).toContain(startText('a'));
});

describe.skipIf(process.platform === 'win32')('a new agent', () => {
  it('is opened once in the owner’s terminal, with only a pointer to the task', async () => {
    const user = await owner();
    expect(await user.open()).toMatchObject({ ok: true, value: { hostName: 'Codex' } });
    await expect.poll(user.runs).toEqual([[user.root, '', startText('a')]]);
    expect((await user.open()).message).toBe('An agent has just been started on a.');
  });

  it('gets a worktree and branch of its own, under names that are free', async () => {
    const user = await owner();
    git(user.top, 'branch', 'a/old');
    write(`${user.top}-a-2`, 'mine.txt', 'kept');
    expect((await user.open({ worktree: true })).value.newBranch).toBe('a-3');
    const made = `${user.top}-a-3`;
    await expect.poll(user.runs).toEqual([[made, '', startText('a')]]);
    expect(git(made, 'status', '--short', '--branch').trim()).toBe('## a-3');
    expect([read(made, 'code.txt'), read(`${user.top}-a-2`, 'mine.txt')]).toEqual(['one\n', 'kept']);
  });

  it('runs no hook or filter of the repository’s, even one that is set only for the new branch', async () => {
    const user = await owner();
    const ran = join(user.tools, 'ran');
    write(user.top, '.gitattributes', 'code.txt filter=own\n');
    commitAll(user.top);
    for (const hook of ['post-checkout', 'reference-transaction', 'post-index-change']) {
      shellProgram(join(user.top, '.git/hooks'), hook, `touch ${ran}`);
    }
    write(user.top, '.git/extra', `[filter "own"]\nsmudge = touch ${ran} && cat\n`);
    git(user.top, 'config', 'includeIf.onbranch:a.path', 'extra');
    expect((await user.here({ worktree: true })).ok).toBe(true);
    expect([read(`${user.top}-a`, 'code.txt'), existsSync(ran)]).toEqual(['one\n', false]);
  });

  it.each([
    ['is not installed', (user) => user.useTerminal('no-such-terminal'), 'was not found'],
    ['fails', (user) => user.useTerminal(shellProgram(user.tools, 'broken', 'exit 1')), 'did not open'],
  ])('leaves nothing behind if the terminal %s, and can be tried again', async (_, spoil, words) => {
    const user = await owner();
    const before = user.traces();
    spoil(user);
    expect((await user.open({ worktree: true })).message).toContain(words);
    expect(user.traces()).toEqual(before);
    user.useTerminal(join(user.tools, 'terminal'));
    expect((await user.open({ worktree: true })).value.newBranch).toBe('a');
  });

  it.each([
    ['cannot be run', (user) => write(user.tools, 'codex', '#!/no/such/shell\n'), 'could not be run'],
    ['fails at once', (user) => shellProgram(user.tools, 'codex', 'exit 3'), 'have been removed'],
  ])('leaves nothing behind if the host %s', async (_, spoil, words) => {
    const user = await owner();
    const before = user.traces();
    spoil(user);
    const reply = await user.here({ worktree: true });
    expect((reply.value ?? reply).message).toContain(words);
    expect(user.traces()).toEqual(before);
  });

  it.each([
    ['a file', 'echo work > new.txt'],
    ['a commit', 'git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m Work'],
  ])('keeps a worktree in which a host that failed left %s', async (_, work) => {
    const user = await owner({ ending: `${work}; exit 3` });
    const { value } = await user.here({ worktree: true });
    expect(value).toEqual({ hasFailed: true, message: expect.stringContaining(`${user.top}-a, on the branch a`) });
    expect(existsSync(`${user.top}-a`)).toBe(true);
  });

  it('says why a host or a worktree is not to be had', async () => {
    const user = await owner({ below: 'packages/new' });
    const before = user.traces();
    expect((await user.here({ agent: 'dsh', worktree: true })).message).toContain('DSH cannot be opened');
    expect((await user.here({ worktree: true })).message).toContain('a new worktree would not have that folder');
    expect((await user.here({ slug: 'a; b' })).code).toBe('invalid');
    expect(user.traces()).toEqual(before);
    git(user.top, 'checkout', '-q', '--orphan', 'fresh');
    expect((await user.here({ worktree: true })).message).toContain('no commit yet');
    expect(user.runs()).toEqual([]);
  });

  it.skipIf(hasRealCodex)('makes no worktree for a host that is not installed', async () => {
    const user = await owner();
    const before = user.traces();
    const reply = await user.here({ worktree: true }, { env: { ...user.env, PATH: '' } });
    expect([reply.message, user.traces()]).toEqual(['Codex was not found: there is no "codex" on PATH.', before]);
  });

  it.skipIf(hasRealCodex)('is of the host last used, found on its PATH outside its repository', async () => {
    const user = await owner();
    shellProgram(user.tools, 'claude', 'exit 1');
    const planted = recordingCodex(join(user.root, 'bin'));
    await idleAgent({ ...user, env: { ...user.env, PATH: `${user.root}/bin:${user.tools}` } }, 'one');
    expect((await user.here({ agent: undefined })).value.hasFailed).toBe(false);
    await user.here({}, { env: { ...user.env, PATH: '' } });
    expect([user.runs().length, planted()]).toEqual([2, []]);
  });

  it('is refused while a live session holds the task, and then goes on where that one worked', async () => {
    const user = await owner();
    const side = join(user.parent, 'side');
    git(user.top, 'worktree', 'add', '-q', '-b', 'side', side);
    const agent = await idleAgent({ ...user, root: side }, 'one');
    await agent.tool('start', { slug: 'a' });
    await idleAgent(user, 'two');
    for (const reply of [await user.open({ worktree: true }), await user.here(), await user.give('two')]) {
      expect(reply).toMatchObject({ code: 'held', message: expect.stringContaining('codex session one on side') });
    }
    await agent.end();
    await user.here();
    expect(user.runs()).toEqual([[side, '', startText('a')]]);
    await user.run('status', { slug: 'a', state: 'review' }, PANEL);
    expect((await user.here()).message).toContain('in review');
  });

  it('is opened by the command only at a terminal', async () => {
    const user = await owner({ ending: 'echo Hello from the host' });
    const words = [bin(), 'start', 'a', '--agent', 'codex', '--worktree'];
    const options = { cwd: user.root, env: user.env };
    expect((await node(words, options)).code).toBe(1);
    expect(user.runs()).toEqual([]);
    const { code, stdout } = await node(['--require', helper('at-terminal.cjs'), ...words], options);
    expect([code, stdout]).toEqual([0, `Hello from the host\nThe worktree is ${user.top}-a, on the branch a.\n`]);
  });
});

describe.skipIf(process.platform === 'win32')('an idle agent', () => {
  const waitingFor = async (user) => (await user.run('message.list', {}, PANEL)).messages.map(({ session }) => session);

  it('is woken, and alone told to take the task up', async () => {
    const user = await owner();
    const chosen = await idleAgent(user, 'one');
    await idleAgent(user, 'two');
    expect((await user.give('one')).value).toEqual({ isWaking: true });
    expect(user.runs()).toEqual([expect.arrayContaining(['--thread=one'])]);
    expect(await waitingFor(user)).toEqual(['one']);
    expect(await chosen.prompt()).toContain('gave you the task a. Take it up with todo_start');
    expect(read(user.root, '_todo/tasks/a.md')).toContain('Start this task.');
  });

  it('must still be idle, and in the task’s repository', async () => {
    const user = await owner();
    await (await idleAgent(user, 'busy')).prompt();
    await (await idleAgent(user, 'ended')).end();
    await idleAgent({ ...user, root: tempFolder() }, 'elsewhere');
    for (const id of ['busy', 'ended', 'elsewhere', 'unknown']) {
      expect((await user.give(id)).message).toContain('no longer idle');
    }
    expect(await waitingFor(user)).toEqual([]);
  });

  it('that did not get the task is not told once it is given to another, or closed', async () => {
    const user = await owner();
    await idleAgent(user, 'one', { ...CODEX, id: 'claude' });
    await idleAgent(user, 'two');
    expect((await user.give('one')).value).toEqual({ isWaking: false });
    await user.give('two', { now: () => Date.now() + 60_000 });
    expect(await waitingFor(user)).toEqual(['two']);
    await user.run('drop', { slug: 'a', reason: 'Not needed' }, PANEL);
    const { messages } = await user.run('message.list', {}, PANEL);
    expect(messages.filter(({ kind }) => kind === 'start')).toEqual([]);
  });
});
