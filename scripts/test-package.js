import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tryDeb } from '../test/package/deb.js';
import { asUser, isRoot, tryInstalls } from '../test/package/installs.js';
import { UNPACKED } from './lib/deb.js';
import { installElectron } from './lib/electron.js';
import { fail, npm, projectRoot, run } from './lib/run.js';

if (process.platform !== 'linux') fail('This test needs the private Linux desktop.');
const top = mkdtempSync(join(tmpdir(), 'ledgerbar-package-'));
process.on('exit', () => rmSync(top, { recursive: true, force: true }));
chmodSync(top, 0o755);

/** The installs that need no root, in a folder with a space and Chinese in its name. */
function tryInFolder() {
  const place = (name) => join(top, 'my apps 应用', name);
  mkdirSync(place('from-git'), { recursive: true });
  cpSync(UNPACKED, place('unpacked'), { recursive: true });

  npm('pack', '--silent', '--pack-destination', top);
  const tarball = readdirSync(top).find((name) => name.endsWith('.tgz'));
  npm('install', '--global', '--loglevel=error', '--prefix', place('from-tarball'), join(top, tarball));

  // This installs the last commit, not the working tree.
  const url = `git+${pathToFileURL(projectRoot).href.replace(/\/$/, '')}`;
  npm('install', '--loglevel=error', '--prefix', place('from-git'), url);

  cpSync(installElectron().folder, place('electron'), { recursive: true, verbatimSymlinks: true });
  const commands = {
    unpacked: place('unpacked/resources/bin/ledgerbar'),
    tarball: place('from-tarball/bin/ledgerbar'),
    git: place('from-git/node_modules/.bin/ledgerbar'),
  };
  const env = { ELECTRON_OVERRIDE_DIST_PATH: place('electron') };
  console.log('As the current user:');
  tryInstalls(commands, { top, env });
  if (!isRoot) return;
  console.log('As nobody:');
  tryInstalls(commands, { top, env, prefix: asUser('nobody') });
}

// `npm run test:package -- deb` runs one part.
const parts = { folder: tryInFolder, deb: () => tryDeb(top) };
const [only] = process.argv.slice(2);
if (only && !Object.hasOwn(parts, only)) fail(`Unknown part "${only}". The parts are folder and deb.`);

run('scripts/private-desktop.sh', ['--install']);
run(process.execPath, ['scripts/dist.js', 'dir']);
for (const name of only ? [only] : Object.keys(parts)) parts[name]();
