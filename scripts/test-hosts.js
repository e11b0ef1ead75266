import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies } from './lib/dependencies.js';
import { fail, npm, projectRoot, run } from './lib/run.js';

const folder = join(projectRoot, 'node_modules', '.cache', 'hosts');

function installHosts() {
  const wanted = readFileSync(join(projectRoot, 'test', 'hosts', 'packages.json'), 'utf8');
  const record = join(folder, 'installed.json');
  if (existsSync(record) && readFileSync(record, 'utf8') === wanted) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), wanted);
  // DSH's peer ranges do not resolve, and only two hosts need their install scripts.
  npm('install', '--prefix', folder, '--legacy-peer-deps', '--ignore-scripts', '--loglevel=error');
  npm('rebuild', '--prefix', folder, '@anthropic-ai/claude-code', 'opencode-ai');
  writeFileSync(record, wanted);
}

/** DSH needs Node 24. */
function newNode() {
  if (parseInt(process.versions.node) >= 24) return process.execPath;
  const node = join(folder, 'node', 'bin', 'node');
  if (!existsSync(node)) {
    spawnSync('micromamba', ['create', '-y', '-q', '-p', join(folder, 'node'), '-c', 'conda-forge', 'nodejs=24']);
  }
  return existsSync(node) ? node : fail('Run this with Node 24, or put micromamba on PATH so that it can be fetched.');
}

if (spawnSync('tmux', ['-V']).status !== 0) {
  fail("The hosts' terminal interfaces are run in tmux. Install it first, as with `apt install tmux`.");
}
installDependencies();
run(process.execPath, ['scripts/build.js']);
installHosts();
Object.assign(process.env, { HOSTS_FOLDER: folder, HOSTS_NODE: newNode() });

// Where Linux allows it, the hosts get a network with nothing on it but loopback.
const offline = ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
if (spawnSync('unshare', [...offline, 'true']).status === 0) run('unshare', [...offline, process.execPath, ...vitest]);
else run(process.execPath, vitest);
