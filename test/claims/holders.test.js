import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Journal } from '../../main/agents/sessions/journal';
import { commitAll, filesIn, git, read } from '../support/folders';
import { agentOf, OURS } from '../support/hooks';
import { acceptAsOwner, taskOf, tempFolder } from '../support/ledger';
import { connect } from '../support/mcp';
import { bin, node } from '../support/processes';
import { userWithLedger } from '../support/user';

const ONE = { session: 'one' };
const TWO = { session: 'two' };
const NO_SUCH_PID = 2 ** 22 + 1;

function setSession({ home }, id, values) {
  const journal = new Journal(home, id, Date.now);
  journal.set({ id, host: 'claude', ...values });
  journal.save();
}

async function withTask() {
  const user = await userWithLedger();
  await user.run('add', { slug: 't', title: 'T' });
  return user;
}

async function heldByOne() {
  const user = await withTask();
  setSession(user, 'one', { status: 'working' });
  await user.run('claim', { slug: 't' }, ONE);
  return user;
}

function addWorktree({ root }, name) {
  const folder = join(tempFolder(), name);
  git(root, 'worktree', 'add', folder);
  return folder;
}

const holderOf = async (user) => (await user.run('show', { slug: 't' })).holder;

describe('a task that a live session holds', () => {
  it.each([
    ['claim', {}],
    ['ask', { question: 'Why?' }],
    ['submit', { summary: 'Done' }],
    ['remove', { reason: 'Mine' }],
    ['note', { note: 'Mine', state: 'review' }],
    ...['todo', 'doing', 'blocked', 'review'].map((state) => ['status', { state }]),
  ])('refuses another’s %s %o, but not the owner’s', async (name, input) => {
    const user = await heldByOne();
    const before = filesIn(user.root);
    const refused = await user.attempt(name, { slug: 't', ...input }, TWO);

    expect(refused).toMatchObject({ code: 'held', message: expect.stringContaining('held by claude session one') });
    expect(filesIn(user.root)).toEqual(before);
    expect((await user.attempt(name, { slug: 't', ...input }, { caller: 'terminal' })).ok).toBe(true);
  });

  it('is taken over only when asked, and that is logged', async () => {
    const user = await heldByOne();
    await user.run('claim', { slug: 't', take_over: true }, TWO);

    expect(read(user.root, '_todo/context/log.md')).toContain(
      'Taken over from claude session one by shell session two',
    );
    expect((await user.attempt('submit', { slug: 't', summary: 'Done' }, ONE)).code).toBe('held');
  });

  it('stays its holder’s through review, a send-back and a reopening, until it returns to todo', async () => {
    const user = await heldByOne();
    await user.run('submit', { slug: 't', summary: 'Done' }, ONE);
    await acceptAsOwner(user, 't');
    await user.run('reopen', { slug: 't' }, { caller: 'terminal' });
    await user.run('send-back', { slug: 't', text: 'Again' }, { caller: 'terminal' });
    expect(await holderOf(user)).toEqual({ session: 'one', host: 'claude', isLive: true });

    await user.run('status', { slug: 't', state: 'todo' }, ONE);
    expect(read(user.root, '_todo/tasks/t.md')).not.toContain('holder');
  });

  it.each([
    ['has ended', { status: 'ended' }, true],
    ['was killed', { pid: NO_SUCH_PID }, true],
    ['is hidden by a sandbox', { pid: NO_SUCH_PID, pidNamespace: 'pid:[1]' }, false],
  ])('once the session %s', async (_, values, isFree) => {
    const user = await heldByOne();
    setSession(user, 'one', values);
    expect((await holderOf(user)).isLive).toBe(!isFree);
    expect((await user.attempt('claim', { slug: 't' }, TWO)).ok).toBe(isFree);
  });
});

it.each([
  ['status', { slug: 't', state: 'doing' }],
  ['status', { slug: 't', state: 'review' }],
  ['note', { slug: 't', note: 'Off we go', state: 'doing' }],
  ['ask', { slug: 't', question: 'Why?' }],
  ['add', { slug: 'new', title: 'New', status: 'doing' }],
  ['add', { slug: 'new', title: 'New', status: 'review' }],
])('%s %o claims the task', async (name, input) => {
  const user = await withTask();
  await user.run(name, input, ONE);
  expect((await user.attempt('claim', { slug: input.slug }, TWO)).code).toBe('held');
});

it.each([
  ['killed', { pid: NO_SUCH_PID }, {}],
  ['live', {}, { take_over: true }],
])('leads a successor to the branch and the last note of a %s holder', async (_, values, input) => {
  const user = await withTask();
  commitAll(user.root);
  const first = { ...ONE, cwd: addWorktree(user, 'first') };
  await user.run('claim', { slug: 't' }, first);
  await user.run('note', { slug: 't', note: 'Half is done' }, first);
  setSession(user, 'one', values);
  const { message } = await user.run('claim', { slug: 't', ...input }, { ...TWO, cwd: addWorktree(user, 'second') });

  expect(message).toMatch(/^Started t on second\..* last worked on in first\./);
  expect(message).toMatch(/Last progress:\n.*Half is done$/);
  expect(read(user.root, '_todo/tasks/t.md').match(/session one on first/g)).toHaveLength(1);
  expect(read(user.root, '_todo/context/log.md')).toContain('session one on first');

  // The first session is resumed, and finds that the task is no longer its own.
  setSession(user, 'one', { pid: process.pid });
  expect((await user.attempt('submit', { slug: 't', summary: 'Done' }, first)).code).toBe('held');
});

it('takes an MCP server for the session of a client without hooks', async () => {
  const user = await withTask();
  const first = await connect({ ...user, clientName: 'cursor-vscode' });
  const second = await connect({ ...user, clientName: 'My\nEditor' });
  await first.call('todo_start', { slug: 't' });

  expect(await second.call('todo_start', { slug: 't' })).toMatch(/^ERROR t is held by cursor session .*take_over/);
  expect(await second.call('todo_list')).toContain('[doing] t — T · held by cursor (live)');
  const { session } = await holderOf(user);
  await first.client.close();
  await expect.poll(() => new Journal(user.home, session, Date.now).session.status).toBe('ended');
  await expect.poll(() => second.call('todo_list')).toContain('cursor (gone)');
  expect(await second.call('todo_start', { slug: 't', criteria: ['Works'] })).toMatch(/^Started t/);
  expect(await second.call('todo_submit', { slug: 't', summary: 'Done', met: [1] })).toMatch(/^t is in review\.\n/);
  expect((await holderOf(user)).host).toBe('my-editor');
});

it('knows a hooked session in its tools and its shell, and the worktree that it has moved to', async () => {
  const user = await withTask();
  commitAll(user.root);
  const worktree = addWorktree(user, 'side');
  const agent = agentOf(user);
  await agent.start();
  const { call } = await connect(user, '--hooked');
  await agent.edit('a.ts');
  await agent.edit('b.ts');
  await agent.before(`${OURS}todo_start`, { slug: 't' }, { tool_use_id: 'call-1', cwd: worktree });
  await call('todo_start', { slug: 't' }, { 'claudecode/toolUseId': 'call-1' });
  await agent.after(`${OURS}todo_start`, { slug: 't' });

  expect(await taskOf(user, 't')).toMatchObject({ branch: 'side', holder: { session: 'one', host: 'claude' } });
  expect(new Journal(user.home, 'one', Date.now).session.sinceWrite.writes).toBe(0);
  const submitAs = (id) =>
    node([bin(), 'submit', 't', 'Done'], { cwd: user.root, env: { ...user.env, CLAUDE_CODE_SESSION_ID: id } });
  expect((await submitAs('other')).stderr).toMatch(/held by claude session one on side.*--take-over/);
  expect((await submitAs('one')).code).toBe(0);

  await user.run('send-back', { slug: 't', text: 'Once more' }, { caller: 'terminal' });
  expect(await call('todo_start', { slug: 't' }, { 'claudecode/toolUseId': 'call-1' })).toContain('Once more');
  expect(await agent.edit()).not.toContain('Once more');
});

it('keeps the owner’s words for a live holder without hooks', async () => {
  const user = await withTask();
  await user.run('submit', { slug: 't', summary: 'Done' }, { server: { id: 'mcp-1', client: 'cursor' } });
  await agentOf(user).start();
  await user.run('send-back', { slug: 't', text: 'Once more' }, { caller: 'terminal' });
  expect(await agentOf(user).edit()).not.toContain('Once more');
});

it('takes the program above its shells for the session of a command that names none', async () => {
  const user = await withTask();
  commitAll(user.root);
  const env = { ...user.env, PATH: process.env.PATH };
  const command = (cwd, ...words) => node([bin(), ...words], { cwd, env });
  const claimed = await command(addWorktree(user, 'first'), 'claim', 't');

  expect(claimed.stdout).toBe('Started t on first.\nTitle:\n  T\n');
  expect((await command(addWorktree(user, 'second'), 'claim', 't')).stderr).toContain('held by shell session');
  expect((await command(user.root, 'list')).stdout).toContain('on first, held by shell (live)');
  expect((await command(user.root, 'ask', 't', 'Why?', '--options', 'Because')).code).toBe(0);
  expect((await command(user.root, 'show', 't')).stdout).toContain('on first, held by shell (live)');
  // The same program starts this server, and so hands the work on.
  expect(await (await connect(user)).call('todo_submit', { slug: 't', summary: 'Done' })).toMatch(/^t is in review/);
});

it.skipIf(process.platform === 'win32')('holds a claim after the shell that made it has ended', async () => {
  const user = await withTask();
  const script = `require('node:child_process').execFileSync('/bin/sh', ['-c', '"$@"; true', 'sh', ...process.argv.slice(1)]);
    console.log(require('node:child_process').execFileSync(process.argv[1], [process.argv[2], 'list']).toString())`;
  const agent = await node(['-e', script, process.execPath, bin(), 'claim', 't'], { cwd: user.root, env: user.env });

  expect(agent.stdout).toContain('held by shell (live)');
  expect((await holderOf(user)).isLive).toBe(false);
});
