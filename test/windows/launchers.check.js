import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { read, rewrite, write } from '../support/folders.js';
import { connectClaude, newFolder, newProfile, readJson } from './profile.js';

const ASCII = /^[ -~\r\n]*$/;
const QUIET = { code: 0, stdout: '', stderr: '' };

async function assertHookWorks(user) {
  await user.cli(['add', 'refunds', '退款 form']);
  const claude = await connectClaude(user);
  const { code, stdout, stderr } = await claude.send('SessionStart');
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
  assert.match(JSON.parse(stdout).hookSpecificOutput.additionalContext, /退款 form/);
  assert.equal((await user.json(['agents'])).agents.length, 1);
  return claude;
}

for (const name of ["张三 O'Neil", 'José', 'Tom & Jo (work)']) {
  test(`a hook keeps its state in the profile of ${name}`, async () => {
    const user = await newProfile({ name });
    await assertHookWorks(user);
    assert.match(read(user.home, 'bin/ledgerbar.cmd'), ASCII);
    assert.deepEqual(readdirSync(dirname(user.folder)), [name]);
  });
}

// Wine's cmd expands a line twice, and reads a batch file in one code page whatever chcp says.
const NOT_UNDER_WINE = { skip: process.env.WINEPREFIX !== undefined && 'needs Microsoft’s cmd' };

for (const name of ['100% %TEMP%', '软件']) {
  test(`a hook finds the app in ${name}, outside the profile`, NOT_UNDER_WINE, async () => {
    await assertHookWorks(await newProfile({ appFolder: join(newFolder(), name) }));
  });
}

test('with the app gone or half built, a hook passes, and the command and the server say why', async () => {
  const user = await newProfile();
  const claude = await connectClaude(user);
  const command = { ...claude.server, args: [...claude.server.args.slice(0, -2), 'list'] };
  async function assertBroken(reason) {
    assert.deepEqual(await claude.send('PreToolUse'), QUIET);
    const cursorsHook = { ...command, args: [...command.args.slice(0, -1), 'hook', 'cursor'] };
    assert.equal(JSON.parse((await user.run(cursorsHook, { input: '{}' })).stdout).permission, 'allow');
    for (const each of [command, claude.server]) {
      const { code, stdout, stderr } = await user.run(each);
      assert.deepEqual({ code, stdout }, { code: 1, stdout: '' });
      assert.match(stderr, reason);
    }
  }
  for (const part of ['hook', 'commands']) rmSync(join(user.app, 'dist', part), { recursive: true });
  await assertBroken(/are incomplete/);
  renameSync(user.app, `${user.app}-moved`);
  await assertBroken(/moved or uninstalled/);
});

test('with its Node gone, the launcher takes the one on PATH, and none from the repository', async () => {
  const user = await newProfile();
  const claude = await connectClaude(user);
  rewrite(user.home, 'bin/ledgerbar.cmd', (text) => text.replace('node.exe"', 'gone.exe"'));
  write(user.root, 'node.cmd', '@echo ran> ran.txt\r\n');
  assert.match((await claude.send('SessionStart')).stdout, /additionalContext/);
  const withoutNode = { env: { ...user.env, Path: user.folder } };
  assert.deepEqual(await claude.send('SessionStart', {}, withoutNode), QUIET);
  assert.equal(existsSync(join(user.root, 'ran.txt')), false);
});

test('the installed commands run from cmd, and replace those of an earlier version', async () => {
  const user = await newProfile();
  const folder = join(user.env.LOCALAPPDATA, 'Microsoft', 'WindowsApps');
  write(folder, 'ledgerbar.cmd', `@"${join(user.home, 'bin', 'ledgerbar.cmd')}" %*\r\n`);
  await user.cli(['install-command']);
  await user.cli(['install-command']);
  assert.deepEqual(readdirSync(folder).sort(), ['ledgerbar', 'ledgerbar.cmd', 'todo-context', 'todo-context.cmd']);
  const env = { ...user.env, Path: `${folder};${user.env.Path}` };
  const inCmd = (...words) => user.run({ command: user.env.ComSpec, args: ['/d', '/c', ...words] }, { env });
  assert.equal((await inCmd('ledgerbar', 'add', 'a', '两个 words')).code, 0);
  assert.match(read(user.root, '_todo/tasks/a.md'), /两个 words/);
  assert.equal((await inCmd('ledgerbar', 'no-such-command')).code, 2);
});

test('connecting again renews what an earlier version gave Codex and DSH, and disconnecting leaves nothing', async () => {
  const user = await newProfile();
  const launcher = join(user.home, 'bin', 'ledgerbar.cmd');
  const files = ['.codex/config.toml', '.codex/hooks.json', '.dsh/cordis.patch.yml'];
  const inJson = (text) => JSON.stringify(text).slice(1, -1);
  const forAll = async (verb) => {
    for (const host of ['codex', 'dsh']) await user.cli([verb, host, '--yes']);
  };
  await forAll('connect');
  const current = files.map((file) => read(user.folder, file));
  const hook = readJson(user.folder, files[1]).hooks.SessionStart[0].hooks[0].command;
  assert.equal(hook, `& '${launcher.replace("'", "''")}' hook codex`);

  const changes = [
    [hook, `"${launcher}" hook codex`],
    [join(user.env.SystemRoot, 'System32', 'cmd.exe'), 'cmd'],
  ].map((pair) => pair.map(inJson));
  changes.push(['"/d","/c","call"', '"/c"']);
  const inRecords = changes.map((pair) => pair.map(inJson));
  const undo = (pairs) => (text) => pairs.reduce((rest, [now, before]) => rest.replaceAll(now, before), text);
  for (const file of files) rewrite(user.folder, file, undo(changes));
  for (const host of ['codex', 'dsh']) rewrite(user.home, `connections/${host}.json`, undo([...changes, ...inRecords]));
  for (const [index, file] of files.entries()) assert.notEqual(read(user.folder, file), current[index]);
  write(user.home, 'bin/ledgerbar.cmd', '@echo off\r\n');

  await forAll('connect');
  assert.deepEqual(
    files.map((file) => read(user.folder, file)),
    current,
  );
  assert.match(readFileSync(launcher, 'utf8'), /:gone/);
  await forAll('disconnect');
  assert.deepEqual(
    files.filter((file) => existsSync(join(user.folder, file))),
    [],
  );
});
