import { _electron as electron } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installElectron } from '../../scripts/lib/electron.js';
import { trayProperty } from '../e2e/support/desktop.js';
import { projectRoot, write } from '../support/folders.js';
import { ledgerbar, runOnce } from './measure.js';
import { makeLedger, makeTasks, newUser, scratch } from './workload.js';

export const ELECTRON = installElectron().executable;
export const FLAGS = ['--disable-gpu', '--ozone-platform=x11', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];

export const BARE_APP = join(scratch, 'bare.cjs');
write(
  scratch,
  'bare.cjs',
  `const { app, BrowserWindow, nativeImage, Tray } = require('electron');
app.whenReady().then(() => {
  globalThis.tray = new Tray(nativeImage.createFromBitmap(Buffer.alloc(1024, 255), { width: 16, height: 16 }));
  globalThis.panel = new BrowserWindow({ width: 380, height: 560 });
  panel.loadURL('data:text/html,Hello');
});`,
);

export function makeWorkspace(repositories, tasksEach) {
  const env = newUser();
  const lists = Array.from({ length: repositories }, () => makeTasks(tasksEach));
  const roots = lists.map((tasks, index) =>
    makeLedger(join(env.HOME, 'code', `repo-${String(index).padStart(2, '0')}`), tasks),
  );
  runOnce(ledgerbar('repos', 'scan', env.HOME), { env });
  write(env.LEDGERBAR_HOME, 'settings.json', '{"notifyReviews": false}');
  return { env, roots, lists, reviews: lists.flat().filter(({ state }) => state === 'review').length };
}

export async function drive({ env, roots }) {
  const app = await electron.launch({ executablePath: ELECTRON, args: [projectRoot, ...FLAGS, roots[0]], env });
  const page = await app.firstWindow();
  await page.locator('.row').first().waitFor();
  // Until every repository has its watchers.
  await page.waitForTimeout(4000);
  return { app, page };
}

export async function timeToTray(app, env, tooltip = '') {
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

/** Apps that run side by side each need one, or the pages that they share would count only in part towards each. */
export function copyOfElectron() {
  const folder = mkdtempSync(join(scratch, 'electron-'));
  cpSync(dirname(ELECTRON), folder, { recursive: true, verbatimSymlinks: true });
  return join(folder, basename(ELECTRON));
}

/** No debugger is attached, since it would cost memory of its own. */
export function launch(args, env, electron = ELECTRON) {
  const child = spawn(electron, [...args, ...FLAGS], { env, stdio: 'ignore' });
  const ended = once(child, 'exit');
  const kill = () => child.kill();
  process.on('exit', kill);
  return {
    pid: child.pid,
    usage: () => usageOf(child.pid),
    stop() {
      kill();
      return ended;
    },
  };
}

const proc = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');

export function familyOf(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    proc(pid, `task/${task}/children`).split(' ').filter(Boolean),
  );
  return [pid, ...children.flatMap(familyOf)];
}

function usageOf(pid) {
  const sum = (read) => familyOf(pid).reduce((total, each) => total + read(each), 0);
  const descriptors = readdirSync(`/proc/${pid}/fdinfo`);
  return {
    processes: familyOf(pid).length,
    pssMegabytes: sum((each) => Number(/^Pss: +(\d+)/m.exec(proc(each, 'smaps_rollup'))[1])) / 1024,
    cpuMs:
      sum((each) =>
        proc(each, 'stat')
          .split(') ')[1]
          .split(' ')
          .slice(11, 15)
          .reduce((ticks, field) => ticks + Number(field), 0),
      ) * 10,
    bytesRead: Number(/rchar: (\d+)/.exec(proc(pid, 'io'))[1]),
    descriptors: descriptors.length,
    watches: descriptors.reduce(
      (total, name) => total + (proc(pid, `fdinfo/${name}`).match(/^inotify/gm)?.length ?? 0),
      0,
    ),
  };
}
