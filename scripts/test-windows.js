// Runs the built programs on Windows Node: directly on Windows, and under Wine on Linux.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies } from './lib/dependencies.js';
import { fail, projectRoot, run } from './lib/run.js';

const cache = join(projectRoot, 'node_modules', '.cache', 'windows');

/** The path of a program in a conda-forge package, which is fetched once. */
function fromConda(name, program, ...request) {
  const path = join(cache, name, program);
  if (existsSync(path)) return path;
  console.error(`Fetching ${name} from conda-forge into ${cache}.`);
  const args = ['create', '-y', '-q', '-p', join(cache, name), '--override-channels', '-c', 'conda-forge', ...request];
  const { error } = spawnSync('micromamba', args, { stdio: 'inherit' });
  if (error) fail(`${name} comes from conda-forge, with micromamba. Put micromamba on PATH, and run this again.`);
  return existsSync(path) ? path : fail(`micromamba could not fetch ${name}. Its reason is above.`);
}

/** The command that starts Windows Node, and a PowerShell that runs here. */
function tools() {
  if (process.platform === 'win32') return { node: [process.execPath], powerShell: 'powershell.exe' };
  if (process.platform !== 'linux' || process.arch !== 'x64') fail('These tests need Windows, or Linux on x64.');
  run('bash', ['scripts/install-packages.sh', 'Running Windows Node', 'wine', 'wine64']);
  if (spawnSync('wine', ['--version']).error) fail('Wine is missing. Install it, and run this again.');
  const node = fromConda('node', 'node.exe', '--platform', 'win-64', '--no-deps', 'nodejs=22');
  return {
    node: ['bash', 'scripts/under-wine.sh', node],
    powerShell: fromConda('powershell', 'bin/pwsh', 'powershell'),
  };
}

const { node, powerShell } = tools();
installDependencies();
run(process.execPath, ['scripts/build.js', 'cli', 'hook', 'mcp']);

// Vitest's native module does not load under Wine, so these use Node's own runner.
const checks = readdirSync(join(projectRoot, 'test', 'windows')).filter((name) => name.endsWith('.check.js'));
const [program, ...lead] = node;
run(program, [...lead, '--test', '--test-reporter=spec', ...checks.map((name) => `test/windows/${name}`)]);
run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', 'test/windows/'], {
  env: { ...process.env, TEST_POWERSHELL: powerShell },
});
