// How much longer our hooks make a tool step of the real hosts. The scripted model answers at once.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'vitest';
import { connectedHost } from '../hosts/hosts.js';
import { projectRoot } from '../support/folders.js';
import { median, printHead, printRow, round, runOnce } from './measure.js';

const STEPS = 60;
const ROUNDS = 3;
const TICK_MS = 10;

const WRITES = {
  claude: (path) => ({ tool: 'Write', input: { file_path: path, content: 'Text\n' } }),
  codex: (path) => ({ tool: 'apply_patch', input: `*** Begin Patch\n*** Add File: ${path}\n+Text\n*** End Patch` }),
};

function childrenOf(pid) {
  const listed = readdirSync(`/proc/${pid}/task`).map((id) => readFileSync(`/proc/${pid}/task/${id}/children`, 'utf8'));
  return listed.join(' ').match(/\d+/g) ?? [];
}

/** The processor time of all that a process has started, whether that still runs or has ended. */
function cpuBelow(pid) {
  let total = 0;
  for (const child of childrenOf(pid)) {
    const ticks = readFileSync(`/proc/${child}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15);
    total += ticks.reduce((sum, each) => sum + each * TICK_MS, 0) + cpuBelow(child);
  }
  return total;
}

/** A step lasts from one request to the model until the next. */
async function timeSteps(host, turn) {
  const times = [];
  const cpu = [];
  function shift() {
    const step = times.length;
    if (step === 0 || step === STEPS) cpu.push(cpuBelow(process.pid));
    times.push(performance.now());
    return step < STEPS ? WRITES[host.name](join(host.root, `${turn}-${step}.txt`)) : undefined;
  }
  await host.say('Write the files', { shift });
  return { time: median(times.slice(1).map((time, step) => time - times[step])), cpu: (cpu[1] - cpu[0]) / STEPS };
}

const SETUPS = {
  'Not connected': (host) => host.run('disconnect', { host: host.name }),
  Connected: () => undefined,
  Packaged: ({ env }) =>
    runOnce([join(projectRoot, 'release/linux-unpacked/resources/bin/ledgerbar'), 'install-command'], {
      env: { ...env, PATH: process.env.PATH },
    }),
};

it('times a tool step', async () => {
  printHead('A tool step of the real host, ms', 'Host', 'Ledgerbar', 'Time', 'Processor time');
  for (const name of Object.keys(WRITES)) {
    const cases = [];
    for (const [label, setUp] of Object.entries(SETUPS)) {
      const host = await connectedHost(name);
      await host.run('add', { slug: 'files', title: 'Write the files', status: 'doing' });
      await setUp(host);
      cases.push({ label, host, runs: [] });
    }
    for (let turn = 0; turn < ROUNDS; turn++) {
      for (const { host, runs } of cases) runs.push(await timeSteps(host, turn));
    }
    const figure = ({ runs }, key) => median(runs.map((run) => run[key]));
    const cell = (each, key) =>
      `${round(figure(each, key))} (${(figure(each, key) / figure(cases[0], key)).toFixed(2)}×)`;
    for (const each of cases) printRow(name, each.label, cell(each, 'time'), cell(each, 'cpu'));
  }
});
