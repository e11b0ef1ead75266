import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, npmCommand, projectRoot } from './run.js';

const packagesOf = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

/** Installs the locked packages unless they are all there already. */
export function installDependencies() {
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
  if (existsSync(join(projectRoot, 'node_modules/keytar/build/Release/keytar.node'))) return;
  const [program, args] = npmCommand(['rebuild', 'keytar']);
  if (spawnSync(program, args, { cwd: projectRoot, stdio: 'ignore' }).status === 0) return;
  console.error("keytar could not be built, so the scan's API key cannot be stored. `npm rebuild keytar` shows why.");
}
