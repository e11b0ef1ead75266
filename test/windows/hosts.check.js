import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { projectRoot, write } from '../support/folders.js';
import { newProfile, readJson } from './profile.js';
import { npmScriptShim } from './shims.js';

const RECORDER = `require('node:fs').writeFileSync(
  require('node:path').join(process.env.USERPROFILE, 'run.json'),
  JSON.stringify({ cwd: process.cwd(), args: process.argv.slice(2) }),
);`;

const SHIMS = {
  'npm’s batch file': npmScriptShim('node_modules\\host\\cli.js'),
  'a batch file of another kind': '@set "script=%~dp0node_modules\\host\\cli.js"\r\n@node.exe "%script%" %*\r\n',
};

/** A user whose `program` records how it was run. As npm does, it has a script for Git Bash beside its batch file. */
async function userWith(program, shim) {
  const user = await newProfile();
  const npm = join(user.env.APPDATA, 'npm');
  write(npm, 'node_modules/host/cli.js', RECORDER);
  write(npm, program, '#!/bin/sh\n');
  write(npm, `${program}.cmd`, shim);
  // Neither may be taken from the repository.
  for (const name of [`${program}.cmd`, 'node.cmd']) write(user.root, name, '@echo ran> ran.txt\r\n');
  await user.cli(['add', 'a', 'A']);
  const hook = (hook_event_name, fields) =>
    user.cli(['hook', program], {
      input: JSON.stringify({ session_id: 'one', cwd: user.root, hook_event_name, ...fields }),
    });
  return { ...user, hook, lastRun: () => readJson(user.folder, 'run.json') };
}

/** Runs a command of the owner's, which needs a terminal. */
async function atTerminal(user, ...words) {
  const args = ['-r', join(projectRoot, 'test/support/at-terminal.cjs'), user.script, ...words];
  const { code, stdout, stderr } = await user.run({ command: process.execPath, args });
  assert.equal(code, 0, stdout + stderr);
}

for (const [kind, shim] of Object.entries(SHIMS)) {
  test(`a host is started through ${kind}`, async () => {
    const user = await userWith('codex', shim);
    await atTerminal(user, 'start', 'a', '--agent', 'codex');
    const { cwd, args } = user.lastRun();
    assert.equal(cwd, user.root);
    assert.match(args.at(-1), /^\[Ledgerbar\] The owner has given you the task a .* Then do it\.$/);
    assert.equal(existsSync(join(user.root, 'ran.txt')), false);
  });

  test(`an idle session is woken through ${kind}`, async () => {
    const user = await userWith('codex', shim);
    await user.hook('SessionStart');
    await user.cli(['claim', 'a'], { env: { ...user.env, CODEX_THREAD_ID: 'one' } });
    await user.hook('Stop', { stop_hook_active: true });
    await atTerminal(user, 'tell', 'a', 'Go on');
    assert.match(user.lastRun().args.join('|'), /^queue\|.*one.*\|\[Ledgerbar\] The owner has left you a message/);
  });
}

test('the scan hands its instructions whole to a Claude Code that npm installed', async () => {
  const user = await userWith('claude', SHIMS['npm’s batch file']);
  write(user.home, 'settings.json', JSON.stringify({ scanEnabled: true }));
  const reply = 'I fixed the form. The refund tests are left for later, as a follow-up.';
  await user.cli(['hook', 'scan'], {
    input: JSON.stringify({ project: user.root, sessionId: 'one', prompt: 'Fix it', reply }),
  });
  const { args } = user.lastRun();
  assert.match(args[args.indexOf('--system-prompt') + 1], /\n/);
  assert.equal(JSON.parse(args.at(-1)).type, 'object');
});
