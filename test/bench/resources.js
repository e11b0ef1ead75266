import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from '../e2e/support/desktop.js';
import { projectRoot, rewrite } from '../support/folders.js';
import { BARE_APP, makeWorkspace, usageOf, whileRunning } from './desktop.js';
import { printHead, printRow, round } from './measure.js';
import { random } from './workload.js';

const { env, roots } = makeWorkspace(50, 200);

function running(args, work) {
  return whileRunning(args, env, async (pid) => {
    await sleep(20_000);
    await work(() => usageOf(pid));
  });
}

const report = (name, { pssMegabytes, descriptors, watches }) =>
  printRow(name, round(pssMegabytes), descriptors, watches);

printHead('Resources, 50 repositories × 200 tasks', 'When', 'PSS, MB', 'Descriptors', 'Watches');
await running([BARE_APP], (usage) => report('Bare Electron with a tray and a window', usage()));
await running([projectRoot, roots[0]], async (usage) => {
  await sleep(20_000);
  const before = usage();
  await sleep(60_000);
  const idle = usage();
  report('Ledgerbar, idle', idle);

  for (const half of [1, 2]) {
    for (let change = 0; change < 10_000; change++) {
      rewrite(roots[random(50)], `_todo/tasks/task-${random(200)}.md`, (text) =>
        text.replace(/^title: ".*"/m, `title: "Change ${change}"`),
      );
      if (change % 40 === 0) {
        tool('xdotool', 'key', '--delay', 30, 'ctrl+p', ...Array(1 + random(3)).fill('Down'), 'Return');
      }
    }
    await sleep(40_000);
    report(`After ${half * 10_000} changes and ${half * 250} switches`, usage());
  }
  const cpu = ((idle.cpuMs - before.cpuMs) / 600).toFixed(2);
  console.log(
    `\nIdle for 60 s: ${cpu}% of a core, ${idle.bytesRead - before.bytesRead} bytes read, ${idle.processes - before.processes} new processes.`,
  );
});
