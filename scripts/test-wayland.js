// Runs the app on sway with no screen, as a native Wayland client and under XWayland.
import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installDependencies } from './lib/dependencies.js';
import { installElectron } from './lib/electron.js';
import { fail, run } from './lib/run.js';

/** sway refuses root, and XWayland admits only its own user, by name. The account lasts as long as this process. */
function temporaryUser() {
  const name = `ledgerbar-test-${process.pid}`;
  console.error(`sway does not run as root, so the test runs as a temporary user, ${name}.`);
  run('useradd', ['--system', '--user-group', '--no-create-home', name]);
  process.on('exit', () => spawnSync('userdel', [name]));
  const id = (flag) => Number(execFileSync('id', [flag, name], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

if (process.platform !== 'linux') fail('This test needs Linux.');
const packages = ['sway', 'xwayland', 'wtype', 'libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];
run('bash', ['scripts/install-packages.sh', 'The Wayland test', ...packages]);
installDependencies();
run(process.execPath, ['scripts/build.js']);

const home = mkdtempSync(join(tmpdir(), 'ledgerbar-wayland-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
const user = process.getuid() === 0 ? temporaryUser() : undefined;
let runtime = installElectron().folder;
if (user) {
  // The runtime may be in root's home.
  cpSync(runtime, join(home, 'electron'), { recursive: true });
  runtime = join(home, 'electron');
  chownSync(home, user.uid, user.gid);
}

const env = {
  PATH: process.env.PATH,
  HOME: home,
  TMPDIR: home,
  ELECTRON_OVERRIDE_DIST_PATH: runtime,
  // The tray icon and notifications must not reach the desktop of whoever runs this.
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
};
const playwright = ['node_modules/@playwright/test/cli.js', 'test', '--config', 'test/wayland'];
run(process.execPath, [...playwright, ...process.argv.slice(2)], { ...user, env });
