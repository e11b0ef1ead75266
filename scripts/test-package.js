import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installElectron } from './lib/electron.js';
import { fail, npm, projectRoot, run } from './lib/run.js';

if (process.platform !== 'linux') fail('This test needs the private Linux desktop.');
const top = mkdtempSync(join(tmpdir(), 'ledgerbar-package-'));
process.on('exit', () => rmSync(top, { recursive: true, force: true }));
chmodSync(top, 0o755);
const folder = join(top, 'my apps 应用');
const place = (name) => join(folder, name);
mkdirSync(place('from-git'), { recursive: true });

run(process.execPath, ['scripts/dist.js', 'dir']);
cpSync(join(projectRoot, 'release', 'linux-unpacked'), place('unpacked'), { recursive: true });

npm('pack', '--silent', '--pack-destination', top);
const tarball = readdirSync(top).find((name) => name.endsWith('.tgz'));
npm('install', '--global', '--loglevel=error', '--prefix', place('from-tarball'), join(top, tarball));

// This installs the last commit, not the working tree.
npm(
  'install',
  '--loglevel=error',
  '--prefix',
  place('from-git'),
  `git+${pathToFileURL(projectRoot).href.replace(/\/$/, '')}`,
);

cpSync(installElectron().folder, place('electron'), { recursive: true, verbatimSymlinks: true });
const env = {
  ...process.env,
  ELECTRON_OVERRIDE_DIST_PATH: place('electron'),
  INSTALLED_COMMANDS: JSON.stringify({
    unpacked: place('unpacked/resources/bin/ledgerbar'),
    tarball: place('from-tarball/bin/ledgerbar'),
    git: place('from-git/node_modules/.bin/ledgerbar'),
  }),
};

const asNobody = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];
for (const [index, prefix] of [[], ...(process.getuid() === 0 ? [asNobody] : [])].entries()) {
  const scratch = join(top, `scratch-${index}`);
  mkdirSync(scratch);
  chmodSync(scratch, 0o777);
  const playwright = [
    process.execPath,
    'node_modules/@playwright/test/cli.js',
    'test',
    'installed',
    '--output',
    join(scratch, 'results'),
  ];
  const [program, ...args] = [...prefix, 'scripts/private-desktop.sh', ...playwright];
  console.log(`As ${prefix.length > 0 ? 'nobody' : 'the current user'}:`);
  const { status } = spawnSync(program, args, {
    cwd: projectRoot,
    stdio: 'inherit',
    env: { ...env, PWTEST_CACHE_DIR: join(scratch, 'cache') },
  });
  if (status !== 0) process.exitCode = 1;
}
