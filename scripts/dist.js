import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildDeb, UNPACKED } from './lib/deb.js';
import { installDependencies } from './lib/dependencies.js';
import { installElectron } from './lib/electron.js';
import { fail, projectRoot, run } from './lib/run.js';

const TARGETS = { linux: ['dir', 'tar.gz', 'deb', 'AppImage'], darwin: ['dmg'], win32: ['nsis'] };
const PLATFORM_FLAGS = { linux: '--linux', darwin: '--mac', win32: '--win' };

installDependencies();
// The tests pass --built, because others among them are running what is in dist/.
const { values, positionals: named } = parseArgs({ options: { built: { type: 'boolean' } }, allowPositionals: true });
if (!values.built) run(process.execPath, ['scripts/build.js']);

const { folder, executable } = installElectron();
const asNode = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' }, encoding: 'utf8' };
const version = spawnSync(executable, ['-p', 'process.versions.electron'], asNode).stdout.trim();
// The system's 7-Zip saves a download.
const sevenZip = process.platform === 'linux' ? spawnSync('which', ['7za'], { encoding: 'utf8' }).stdout?.trim() : '';
const env = { ...(sevenZip && { ELECTRON_BUILDER_7ZIP_PATH: sevenZip }), ...process.env };

// Targets that are named must all build. Otherwise it builds what this machine can: some download their tools, and
// keep retrying when there is no connection.
const timeout = named.length > 0 ? undefined : 4 * 60_000;

function runBuilder(target) {
  const options = [
    PLATFORM_FLAGS[process.platform],
    target,
    `-c.electronDist=${folder}`,
    `-c.electronVersion=${version}`,
  ];
  const args = ['node_modules/electron-builder/cli.js', ...options, '--publish', 'never'];
  return spawnSync(process.execPath, args, { cwd: projectRoot, stdio: 'inherit', env, timeout }).status === 0;
}

function build(target) {
  if (target !== 'deb') return runBuilder(target);
  if (!runBuilder('dir')) return false;
  try {
    console.log(buildDeb(UNPACKED, join(projectRoot, 'release')));
    return true;
  } catch (error) {
    console.error(`Packing the deb with dpkg-deb failed: ${error.message}`);
    return false;
  }
}

const targets = named.length > 0 ? named : TARGETS[process.platform];
const failed = targets.filter((target) => !build(target));
console.log(`Built in release/: ${targets.filter((target) => !failed.includes(target)).join(', ') || 'nothing'}.`);
if (failed.length > 0) {
  (named.length > 0 || failed.length === targets.length ? fail : console.error)(
    `Could not build: ${failed.join(', ')}.`,
  );
}
