import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { signingCommands } from './mac-signing.js';
import { fail, projectRoot } from './run.js';

const packageFolder = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const choiceFile = () => join(packageFolder(), 'chosen-runtime.txt');
const executables = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };
const runtimeIn = (folder) => ({ folder, executable: join(folder, executables[process.platform] ?? 'electron') });

/** What a program that failed said, without its stack trace. */
function reasonOf({ error, stderr, status, signal }) {
  const lines = `${stderr ?? ''}${error?.message ?? ''}`.split('\n').filter((line) => !/^\s*(at |$)/.test(line));
  return [...new Set(lines)].map((line) => `  ${line}`).join('\n') || `  It ended with ${signal ?? `code ${status}`}.`;
}

function signedWhereNeeded(stock) {
  const copy = `${stock}-signed`;
  const commands = signingCommands(process.platform, stock, copy);
  for (const [program, ...args] of commands) {
    const result = spawnSync(program, args, { encoding: 'utf8' });
    if (result.status === 0) continue;
    console.error(`Electron could not be signed, so it may show no notifications:\n${reasonOf(result)}`);
    return stock;
  }
  return commands.length > 0 ? copy : stock;
}

function downloadOfficial() {
  console.error('Downloading Electron.');
  const args = ['--require', join(projectRoot, 'scripts', 'lib', 'report-network-errors.cjs'), 'install.js'];
  const install = spawnSync(process.execPath, args, { cwd: packageFolder(), encoding: 'utf8', timeout: 600_000 });
  if (install.status === 0) return signedWhereNeeded(join(packageFolder(), 'dist'));
  console.error(`Electron's installer failed:\n${reasonOf(install)}`);
  return undefined;
}

function unpackFromCondaForge() {
  const advice = 'ELECTRON_MIRROR names another place to download from, and ELECTRON_OVERRIDE_DIST_PATH a copy to use.';
  if (process.platform !== 'linux' || process.arch !== 'x64') fail(advice);
  console.error('Trying the Electron 41.1.0 runtime from conda-forge instead.');
  const unpack = spawnSync('bash', [join(projectRoot, 'scripts', 'conda-electron.sh')], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (unpack.status !== 0) fail(`That failed too. ${advice}`);
  return unpack.stdout.trim();
}

/** The Electron runtime, if one is installed. */
export function findElectron() {
  const folder =
    process.env.ELECTRON_OVERRIDE_DIST_PATH || (existsSync(choiceFile()) && readFileSync(choiceFile(), 'utf8'));
  return folder && existsSync(runtimeIn(folder).executable) ? runtimeIn(folder) : undefined;
}

/** Finds or installs an Electron runtime. The choice lasts until the packages are next installed. */
export function installElectron() {
  const found = findElectron();
  if (found) return found;
  const named = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (named) fail(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${runtimeIn(named).executable}.`);
  const folder = downloadOfficial() ?? unpackFromCondaForge();
  writeFileSync(choiceFile(), folder);
  return runtimeIn(folder);
}
