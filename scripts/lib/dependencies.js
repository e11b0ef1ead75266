import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, projectRoot } from './run.js';

const packagesOf = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

/** Installs the locked packages unless they are all there already. */
export function installDependencies() {
  const record = join(projectRoot, 'node_modules', '.package-lock.json');
  const installed = existsSync(record) ? packagesOf(record) : {};
  const isCurrent = Object.entries(packagesOf(join(projectRoot, 'package-lock.json'))).every(
    ([path, locked]) => path === '' || locked.optional || installed[path]?.version === locked.version,
  );
  if (!isCurrent) npm('ci', '--include=dev');
}
