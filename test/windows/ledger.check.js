import assert from 'node:assert/strict';
import { once } from 'node:events';
import { closeSync, constants, existsSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { read, write } from '../support/folders.js';
import { connectClaude, newProfile } from './profile.js';

/** libuv's flag for opening a file as a virus scanner may, shared with nobody. */
const EXCLUSIVE = 0x10000000;

const spellingsOf = (path) => [path, path.toUpperCase(), path.toLowerCase(), path.replaceAll('\\', '/')];

test('a repository named in several cases is listed once', async () => {
  const user = await newProfile();
  for (const path of spellingsOf(user.root)) await user.cli(['repos', 'add', path]);
  const roots = async () => (await user.json(['repos'])).repos.map(({ root }) => root);
  assert.deepEqual(await roots(), [user.root]);
  await user.cli(['repos', 'remove', user.root.toUpperCase()]);
  assert.deepEqual(await roots(), []);
});

test('writers that name it in several cases share one lock, and lose nothing', async () => {
  const user = await newProfile();
  const writers = [...spellingsOf(user.root), ...spellingsOf(user.root)];
  await Promise.all(
    writers.map(async (cwd, index) => {
      await user.cli(['add', `task-${index}`, `任务 ${index}`], { cwd });
      await user.cli(['note', `note-${index}.`, '--root', cwd], { cwd: user.folder });
    }),
  );
  for (const index of writers.keys()) {
    assert.match(read(user.root, '_todo/tasks.md'), new RegExp(`任务 ${index}`));
    assert.equal(read(user.root, '_todo/context/log.md').split(`note-${index}.`).length, 2);
  }
  await user.cli(['doctor']);
});

test('sessions that name it in several cases have one root, and its guards hold in each', async () => {
  const user = await newProfile();
  await user.cli(['add', 'a', 'A']);
  const claude = await connectClaude(user);
  for (const [index, cwd] of spellingsOf(user.root).entries()) {
    const session = { session_id: `session-${index}`, cwd };
    await claude.send('SessionStart', session);
    const calls = [
      ['Write', { file_path: join(cwd, '_TODO', 'Tasks.MD'), content: '' }],
      ['PowerShell', { command: `Add-Content -Path '${cwd.replace("'", "''")}\\_Todo\\TASKS.md' -Value x` }],
    ];
    for (const [tool_name, tool_input] of calls) {
      const { stdout } = await claude.send('PreToolUse', { ...session, tool_name, tool_input });
      assert.match(stdout, /derived from the task files/);
    }
  }
  const { agents } = await user.json(['agents']);
  assert.deepEqual(
    agents.map(({ root }) => root),
    spellingsOf(user.root).map(() => user.root),
  );
  assert.equal((await user.json(['repos'])).repos.length, 1);
});

test('the MCP server answers through the launcher, and ends with its input', async () => {
  const user = await newProfile();
  const server = user.start((await connectClaude(user)).server, { cwd: user.root.toUpperCase() });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const tell = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  async function ask(method, params) {
    tell({ id: method, method, params });
    return JSON.parse((await lines.next()).value).result;
  }
  const clientInfo = { name: 'test', version: '1' };
  await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  tell({ method: 'notifications/initialized' });
  const result = await ask('tools/call', { name: 'todo_add', arguments: { slug: 'a', title: "张三's task" } });
  server.stdin.end();
  assert.deepEqual(await once(server, 'close'), [0, null]);
  assert.ok(!result.isError, JSON.stringify(result));
  assert.match(read(user.root, '_todo/tasks/a.md'), /张三's task/);
});

test('a write that is done succeeds although a scanner holds its lock, and the next takes the lock over', async () => {
  const user = await newProfile();
  // Loaded into the command: it seizes the lock's record just as the command is about to delete it.
  write(
    user.folder,
    'scanner.cjs',
    `const fs = require('node:fs');
    const { unlinkSync } = fs;
    let held;
    fs.unlinkSync = (path) => {
      if (path.endsWith('owner') && path.includes('_todo')) held ??= fs.openSync(path, ${constants.O_RDONLY | EXCLUSIVE});
      unlinkSync(path);
    };`,
  );
  const args = ['-r', join(user.folder, 'scanner.cjs'), user.script, 'add', 'a', 'A'];
  const { code, stderr } = await user.run({ command: process.execPath, args });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
  assert.ok(existsSync(join(user.root, '_todo/.ledgerbar/lock/owner')));
  await user.cli(['add', 'b', 'B']);
  assert.deepEqual(readdirSync(join(user.root, '_todo/tasks')), ['a.md', 'b.md']);
});

test('a lock that cannot be made at once is waited for', async () => {
  const user = await newProfile();
  // Windows answers so while the last writer's lock is still being deleted, and Wine does not.
  write(
    user.folder,
    'deleting.cjs',
    `const fs = require('node:fs');
    const { mkdirSync } = fs;
    let failures = 0;
    fs.mkdirSync = (path, options) => {
      if (!/_todo.*lock$/.test(path) || failures === 2) return mkdirSync(path, options);
      failures++;
      console.error('refused');
      throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
    };`,
  );
  const args = ['-r', join(user.folder, 'deleting.cjs'), user.script, 'add', 'a', 'A'];
  const { code, stderr } = await user.run({ command: process.execPath, args });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: 'refused\nrefused\n' });
});

test('a task that stays held is reported, and is not changed', async () => {
  const user = await newProfile();
  await user.cli(['add', 'a', 'A']);
  const before = read(user.root, '_todo/tasks/a.md');
  const held = openSync(join(user.root, '_todo/tasks/a.md'), constants.O_RDONLY | EXCLUSIVE);
  const { code, stderr } = await user.run({ command: process.execPath, args: [user.script, 'describe', 'a', 'New'] });
  closeSync(held);
  assert.equal(code, 1);
  assert.match(stderr, /a\.md/);
  assert.equal(read(user.root, '_todo/tasks/a.md'), before);
});
