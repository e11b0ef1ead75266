import { installDependencies } from './lib/dependencies.js';
import { installElectron } from './lib/electron.js';
import { fail, run } from './lib/run.js';

// `npm run bench` runs every part; `npm run bench -- hooks` runs one.
const PARTS = [
  'commands',
  'worktrees',
  'review',
  'hooks',
  'steps',
  'tools',
  'inbox',
  'messages',
  'launch',
  'panel',
  'resources',
  'agents',
  'sources',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (process.platform !== 'linux') fail('The benchmarks need Linux.');
if (chosen.some((part) => !PARTS.includes(part))) fail(`The parts are ${PARTS.join(', ')}.`);

installDependencies();
run(process.execPath, ['scripts/build.js']);
process.env.ELECTRON_OVERRIDE_DIST_PATH = installElectron().folder;
for (const part of chosen) {
  if (part === 'steps') {
    run(process.execPath, ['scripts/dist.js', 'dir']);
    run(process.execPath, ['scripts/test-hosts.js', '--config', 'test/bench/steps.config.js']);
  } else {
    run('scripts/private-desktop.sh', [process.execPath, `test/bench/${part}.js`]);
  }
}
