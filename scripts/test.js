import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies } from './lib/dependencies.js';
import { installElectron } from './lib/electron.js';
import { npm, projectRoot, run } from './lib/run.js';

const tool = (...args) => npm('exec', '--no', '--', ...args);

function endToEnd(args) {
  if (process.platform === 'linux') {
    // keytar may have had to be compiled before the desktop's packages brought its headers.
    run('scripts/private-desktop.sh', ['true']);
    if (!existsSync(join(projectRoot, 'node_modules/keytar/build/Release/keytar.node'))) npm('ci', '--include=dev');
  }
  process.env.ELECTRON_OVERRIDE_DIST_PATH = installElectron().folder;
  const playwright = ['node_modules/@playwright/test/cli.js', 'test', ...args];
  if (process.platform === 'linux') run('scripts/private-desktop.sh', [process.execPath, ...playwright]);
  else run(process.execPath, playwright);
}

const stages = {
  lint: () => {
    tool('prettier', '--check', '--log-level', 'warn', '.');
    tool('eslint', '--max-warnings', '0', '.');
    run(process.execPath, ['scripts/check-cycles.js']);
  },
  types: () => {
    tool('tsc');
    tool('svelte-check', '--workspace', 'renderer', '--fail-on-warnings');
  },
  unit: (args) => tool('vitest', 'run', ...args),
  e2e: endToEnd,
};

// `npm test` runs every stage; `npm test -- e2e tray` runs one, with arguments for its runner.
const [only, ...args] = process.argv.slice(2);
if (only && !(only in stages)) {
  console.error(`Unknown stage "${only}". The stages are ${Object.keys(stages).join(', ')}.`);
  process.exit(2);
}
installDependencies();
run(process.execPath, ['scripts/build.js']);
for (const name of only ? [only] : Object.keys(stages)) stages[name](args);
