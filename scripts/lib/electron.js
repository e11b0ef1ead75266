import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fail, projectRoot } from './run.js';

const packageFolder = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const executables = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };
const executableIn = (folder) => join(folder, executables[process.platform] ?? 'electron');

function downloadOfficial() {
  const install = spawnSync(process.execPath, ['install.js'], { cwd: packageFolder(), timeout: 600_000 });
  return install.status === 0 ? join(packageFolder(), 'dist') : undefined;
}

function unpackFromCondaForge() {
  console.error("Electron's official download could not be reached.");
  if (process.platform !== 'linux' || process.arch !== 'x64') fail('Check the connection and try again.');
  console.error('Using the Electron 41.1.0 runtime from conda-forge instead.');
  const unpack = spawnSync('bash', [join(projectRoot, 'scripts', 'conda-electron.sh')], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (unpack.status !== 0) fail('That failed too. Check the connection and try again.');
  return unpack.stdout.trim();
}

/** Finds or installs an Electron runtime. The choice lasts until the packages are next installed. */
export function installElectron() {
  const choice = join(packageFolder(), 'chosen-runtime.txt');
  let folder = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? (existsSync(choice) ? readFileSync(choice, 'utf8') : '');
  if (!folder || !existsSync(executableIn(folder))) {
    folder = downloadOfficial() ?? unpackFromCondaForge();
    writeFileSync(choice, folder);
  }
  return { folder, executable: executableIn(folder) };
}
