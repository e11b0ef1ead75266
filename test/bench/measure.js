import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot } from '../support/folders.js';

export const percentile = (values, part) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * part) - 1];
export const median = (values) => percentile(values, 0.5);
export const round = (value) => (value < 10 ? value.toFixed(1) : String(Math.round(value)));

export const ledgerbar = (...args) => [process.execPath, join(projectRoot, 'dist/cli/ledgerbar.cjs'), ...args];
export const BARE_NODE = [process.execPath, '-e', '0'];

export function runOnce([program, ...args], options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: 2 ** 28, ...options });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error ?? ''}${stderr}${stdout}`);
  return stdout;
}

/** Runs each piece of work in turn, round after round, so that a slow spell hits all alike. Gives medians in ms. */
export async function interleave(works, rounds = 15) {
  const times = Object.fromEntries(Object.keys(works).map((name) => [name, []]));
  for (let turn = 0; turn <= rounds; turn++) {
    for (const [name, work] of Object.entries(works)) {
      const start = performance.now();
      await work(turn);
      if (turn > 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(title, ...columns) {
  console.log(`\n### ${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

export const besideNode = (time, node) => `${round(time)} (${(time / node).toFixed(2)}×)`;

/** Prints times that were taken beside `node`, each with its multiple of that. */
export function printBesideNode(size, { node, ...times }) {
  printRow(size, round(node), ...Object.values(times).map((time) => besideNode(time, node)));
}
