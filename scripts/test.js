import { availableParallelism } from 'node:os';
import { buildKeytar, installDependencies } from './lib/dependencies.js';
import { installElectron } from './lib/electron.js';
import { runInTurn } from './lib/jobs.js';
import { fail, run } from './lib/run.js';

const isLinux = process.platform === 'linux';
const job = (name, script, ...args) => ({ name, command: [process.execPath, script, ...args] });

function endToEnd(args) {
  const playwright = job('e2e', 'node_modules/@playwright/test/cli.js', 'test', ...args);
  const env = { ELECTRON_OVERRIDE_DIST_PATH: installElectron().folder };
  if (!isLinux) return { ...playwright, env };
  if (args.length > 0) return { ...playwright, env, command: ['scripts/private-desktop.sh', ...playwright.command] };
  // These tests wait about as long as they compute, so two of them fill a core.
  return { ...playwright, env: { ...env, TEST_DESKTOPS: String(Math.min(availableParallelism() * 2, 8)) } };
}

const stages = {
  lint: () => [
    job('prettier', 'node_modules/prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', '.'),
    job('eslint', 'node_modules/eslint/bin/eslint.js', '--max-warnings', '0', '.'),
    job('import cycles', 'scripts/check-cycles.js'),
  ],
  types: () => [
    job('tsc', 'node_modules/typescript/bin/tsc'),
    job('svelte-check', 'node_modules/svelte-check/bin/svelte-check', '--workspace', 'renderer', '--fail-on-warnings'),
  ],
  unit: (args) => [job('unit', 'node_modules/vitest/vitest.mjs', 'run', ...args)],
  e2e: (args) => [endToEnd(args)],
};

/** Lint and types have no time limits, so they can run on what the tests leave. The two kinds of test never overlap. */
async function runEveryStage() {
  const failed = await Promise.all([
    runInTurn([...stages.e2e([]), ...stages.unit([])]),
    runInTurn(stages.lint(), { inBackground: true }),
    runInTurn(stages.types(), { inBackground: true }),
  ]);
  return failed.flat();
}

// `npm test` runs every stage; `npm test -- e2e tray` runs one, with arguments for its runner.
const [only, ...args] = process.argv.slice(2);
if (only && !Object.hasOwn(stages, only)) {
  console.error(`Unknown stage "${only}". The stages are ${Object.keys(stages).join(', ')}.`);
  process.exit(2);
}
const needsDesktop = isLinux && (!only || only === 'e2e');
// The desktop's packages come first, because they bring the headers that keytar is compiled with.
if (needsDesktop) run('scripts/private-desktop.sh', ['--install']);
installDependencies();
if (needsDesktop) buildKeytar();
run(process.execPath, ['scripts/build.js']);

const failed = await (only ? runInTurn(stages[only](args)) : runEveryStage());
if (failed.length > 0) fail(`Failed: ${failed.join(', ')}.`);
