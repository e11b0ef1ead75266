import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, npm, npmCommand, projectRoot } from './run.js';

const packagesOf = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

function checkNode() {
  const oldest = packagesOf(join(projectRoot, 'package-lock.json'))[''].engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  fail(`Ledgerbar needs Node ${oldest} or later, and this is ${process.versions.node}.`);
}

/** Installs the locked packages unless they are all there already. */
export function installDependencies() {
  checkNode();
  const record = join(projectRoot, 'node_modules', '.package-lock.json');
  const installed = existsSync(record) ? packagesOf(record) : {};
  const isCurrent = Object.entries(packagesOf(join(projectRoot, 'package-lock.json'))).every(
    ([path, locked]) => path === '' || locked.optional || installed[path]?.version === locked.version,
  );
  if (isCurrent) return;
  console.error("Installing the project's packages.");
  // Some build tools declare a newer Node than they need here, and npm would warn of each at length.
  // Of the install scripts only keytar's is needed, and run by itself its failure does not remove the package.
  npm('ci', '--include=dev', '--loglevel=error', '--no-audit', '--no-fund', '--ignore-scripts');
  buildKeytar();
}

/** Downloads or compiles keytar's native module if it is missing. All but the scan's API key works without it. */
export function buildKeytar() {
  const isBuilt = () => existsSync(join(projectRoot, 'node_modules/keytar/build/Release/keytar.node'));
  if (isBuilt()) return;
  const [program, args] = npmCommand(['rebuild', 'keytar']);
  spawnSync(program, args, { cwd: projectRoot, stdio: 'ignore' });
  if (isBuilt()) return;
  console.error("keytar could not be built, so the scan's API key cannot be stored. `npm rebuild keytar` shows why.");
}
