import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { trayProperty } from '../e2e/support/desktop.js';
import { projectRoot } from '../support/folders.js';
import { BARE_APP, ELECTRON, FLAGS, makeWorkspace } from './desktop.js';
import { median, printHead, printRow, round } from './measure.js';

async function timeToTray(app, env, tooltip = '') {
  const monitor = spawn('dbus-monitor', ["member='RegisterStatusNotifierItem'"]);
  const registered = new Promise((resolve) =>
    monitor.stdout.on('data', (text) => text.includes('RegisterStatusNotifierItem') && resolve()),
  );
  await sleep(200);
  const start = performance.now();
  const child = spawn(ELECTRON, [app, ...FLAGS], { env, stdio: 'ignore' });
  await registered;
  const time = performance.now() - start;
  let shown = '';
  while (tooltip && !(shown = trayProperty('ToolTip')).includes('Ledgerbar')) await sleep(10);
  monitor.kill();
  child.kill();
  await once(child, 'exit');
  if (!shown.includes(tooltip)) throw new Error(`The tray first showed ${shown}.`);
  return time;
}

printHead('Launch to a tray with the right count, ms', 'Repositories × tasks', 'Bare Electron', 'Ledgerbar', 'Ratio');
for (const [repositories, tasks] of [
  [5, 20],
  [50, 200],
  [50, 2000],
]) {
  const { env, reviews } = makeWorkspace(repositories, tasks);
  const [bare, ours] = [[], []];
  for (let turn = 0; turn < (tasks > 200 ? 3 : 7); turn++) {
    bare.push(await timeToTray(BARE_APP, env));
    ours.push(await timeToTray(projectRoot, env, `${reviews} to review`));
  }
  printRow(
    `${repositories} × ${tasks}`,
    round(median(bare)),
    round(median(ours)),
    `${(median(ours) / median(bare)).toFixed(2)}×`,
  );
}
