import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDeb, UNPACKED } from '../../scripts/lib/deb.js';
import { asUser, isRoot, scratchIn, tryInstalls } from './installs.js';

const COMMAND = '/usr/bin/ledgerbar';
const LEFT_BY_OLDER = 'only-in-the-older-version';

const output = ([program, ...args], options) => execFileSync(program, args, { encoding: 'utf8', ...options });
const asRoot = (...command) => output(isRoot ? command : ['sudo', ...command]);
const isInstalled = () => spawnSync('dpkg', ['--status', 'ledgerbar']).status === 0;

function buildOlder(top) {
  const unpacked = join(top, 'older');
  cpSync(UNPACKED, unpacked, { recursive: true, verbatimSymlinks: true });
  writeFileSync(join(unpacked, LEFT_BY_OLDER), '');
  return buildDeb(unpacked, top, { version: '0.0.1', compression: 'none' });
}

/** Someone who has a task in a ledger and has connected Claude Code. */
function startUsing(top, prefix) {
  const home = scratchIn(top);
  const repository = join(home, 'shop');
  const env = { HOME: home, LEDGERBAR_HOME: join(home, 'ledgerbar'), PATH: '/usr/bin:/bin' };
  output([...prefix, 'mkdir', repository]);
  const run = (command, input) => output([...prefix, ...command], { cwd: repository, env, input });
  run([COMMAND, 'init']);
  run([COMMAND, 'add', 'ship', 'Ship it']);
  run([COMMAND, 'connect', 'claude', '--yes']);

  const { hooks } = JSON.parse(readFileSync(join(env.LEDGERBAR_HOME, 'plugins/claude/ledgerbar/hooks/hooks.json')));
  const [{ command, args }] = hooks.SessionStart[0].hooks;
  const event = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'one', cwd: repository });
  return { repository, run, startAgent: () => run([command, ...args], event) };
}

function installUpgradeAndRemove(top, prefix) {
  // Compressing takes most of a minute and changes nothing that is installed.
  const current = buildDeb(UNPACKED, top, { compression: 'none' });
  asRoot('dpkg', '--install', buildOlder(top));
  const user = startUsing(top, prefix);
  assert.match(user.startAgent(), /Tasks: 1/);
  assert.ok(existsSync(`/opt/Ledgerbar/${LEFT_BY_OLDER}`));

  console.log('Upgrading over it.');
  asRoot('dpkg', '--install', current);
  assert.ok(!existsSync(`/opt/Ledgerbar/${LEFT_BY_OLDER}`));
  assert.match(user.startAgent(), /Tasks: 1/);
  assert.match(user.run(['/usr/bin/todo-context', 'tasks']), /Ship it/);
  assert.match(readFileSync('/usr/share/doc/ledgerbar/THIRD-PARTY-NOTICES.txt', 'utf8'), /^svelte \d/m);
  const { uid, mode } = statSync('/opt/Ledgerbar/chrome-sandbox');
  assert.deepEqual([uid, mode & 0o7777], [0, 0o4755]);
  const [, menuProgram] = /^Exec=(\S+)/m.exec(readFileSync('/usr/share/applications/ledgerbar.desktop', 'utf8'));
  user.run(['test', '-x', menuProgram]);
  tryInstalls({ deb: COMMAND }, { top, prefix });

  console.log('Removing it.');
  const ours = output(['dpkg', '--listfiles', 'ledgerbar']).match(/^.*(ledgerbar|todo-context).*$/gim);
  asRoot('dpkg', '--remove', 'ledgerbar');
  const left = [...ours, '/etc/apparmor.d/ledgerbar-app'].filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  assert.deepEqual(left, []);
  assert.match(readFileSync(join(user.repository, '_todo/tasks/ship.md'), 'utf8'), /Ship it/);
  assert.equal(user.startAgent(), '', 'an agent that is still connected starts as if it were not');
}

/** Installs the deb on this machine, uses it as an ordinary user, and leaves neither the package nor a new user. */
export function tryDeb(top) {
  assert.ok(!isInstalled(), 'This test would replace and remove the ledgerbar package that is installed here.');
  console.log('Installing the ledgerbar package on this machine, as root. It is removed again afterwards.');
  const newUser = isRoot ? `ledgerbar-test-${process.pid}` : undefined;
  if (newUser) asRoot('useradd', '--no-create-home', newUser);
  try {
    installUpgradeAndRemove(top, newUser ? asUser(newUser) : []);
  } finally {
    if (isInstalled()) asRoot('dpkg', '--purge', 'ledgerbar');
    // The desktop's daemons may still be on their way out.
    if (newUser) asRoot('userdel', '--force', newUser);
  }
}
