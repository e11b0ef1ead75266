import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from '../e2e/support/desktop.js';
import { projectRoot, rewrite, write } from '../support/folders.js';
import { BARE_APP, copyOfElectron, launch, makeWorkspace } from './desktop.js';
import { printHead, printRow, round } from './measure.js';
import { newUser, random } from './workload.js';

const OPEN_MS = 4000;
const HIDDEN_MS = 60_000;
/** The end of that minute, by when the work of starting is long over. */
const IDLE_MS = 20_000;
const CHANGES = 5000;
const CHANGES_PER_SWITCH = 50;

const windowsOf = (pid) => tool('wmctrl', '-lp').match(new RegExp(`^\\w+ +\\S+ +${pid} `, 'gm')) ?? [];

async function until(isSo) {
  const deadline = performance.now() + 30_000;
  while (!isSo()) {
    if (performance.now() > deadline) throw new Error(`Still not so: ${isSo}`);
    await sleep(100);
  }
}

/** Opens the panel for a moment, and hides it. Each app has a shortcut of its own, since they run side by side. */
async function startHidden(repositories, tasks, key) {
  const { env, roots } = makeWorkspace(repositories, tasks);
  write(env.LEDGERBAR_HOME, 'settings.json', JSON.stringify({ notifyReviews: false, shortcut: `Control+Alt+${key}` }));
  const app = launch([projectRoot, roots[0]], env, copyOfElectron());
  const toggle = () => tool('xdotool', 'key', '--delay', 0, `ctrl+alt+${key.toLowerCase()}`);
  await until(() => windowsOf(app.pid).length > 0);
  await sleep(OPEN_MS);
  toggle();
  await until(() => windowsOf(app.pid).length === 0);
  return { ...app, name: `${repositories} × ${tasks}`, roots, toggle };
}

/** From the key press until the window manager has given the panel the focus. */
async function timeShowing({ toggle }) {
  const spy = spawn('xprop', ['-root', '-spy', '_NET_ACTIVE_WINDOW']);
  await once(spy.stdout, 'data');
  const start = performance.now();
  toggle();
  await once(spy.stdout, 'data');
  const time = performance.now() - start;
  spy.kill();
  return time;
}

const bare = launch([BARE_APP], newUser(), copyOfElectron());
await until(() => windowsOf(bare.pid).length > 0);
const apps = [await startHidden(5, 20, 'J'), await startHidden(50, 200, 'K')];
await sleep(HIDDEN_MS - IDLE_MS);
const beforeIdle = apps.map((app) => app.usage());
await sleep(IDLE_MS);
const hidden = apps.map((app) => app.usage());
const baseline = bare.usage();

function report(name, { pssMegabytes, descriptors, watches }) {
  const ratio = (pssMegabytes / baseline.pssMegabytes).toFixed(2);
  printRow(name, `${round(pssMegabytes)} (${ratio}×)`, descriptors, watches);
}

printHead('Resources', 'When', 'PSS, MB', 'Descriptors', 'Watches');
report('Bare Electron with a tray and a window', baseline);
const remarks = [];
for (const [index, app] of apps.entries()) {
  report(`${app.name}, hidden for a minute`, hidden[index]);
  const grown = (measure) => hidden[index][measure] - beforeIdle[index][measure];
  const cpu = ((grown('cpuMs') * 100) / IDLE_MS).toFixed(2);
  remarks.push(
    `${app.name}: idle, ${cpu}% of a core, ${grown('bytesRead')} bytes read, ${grown('processes')} new processes; ` +
      `then key press → focused in ${round(await timeShowing(app))} ms.`,
  );
  await sleep(1000);
}

// The last app to be shown has the focus.
const large = apps.at(-1);
for (const half of [1, 2]) {
  for (let change = 0; change < CHANGES; change++) {
    rewrite(large.roots[random(50)], `_todo/tasks/task-${random(200)}.md`, (text) =>
      text.replace(/^title: ".*"/m, `title: "Change ${change}"`),
    );
    if (change % CHANGES_PER_SWITCH === 0) {
      tool('xdotool', 'key', '--delay', 20, 'ctrl+p', ...Array(1 + random(3)).fill('Down'), 'Return');
    }
  }
  await sleep(5000);
  const switches = (half * CHANGES) / CHANGES_PER_SWITCH;
  report(`${large.name}, shown, just after ${half * CHANGES} changes and ${switches} switches`, large.usage());
}
console.log(`\n${remarks.join('\n')}`);
await Promise.all([bare, ...apps].map((app) => app.stop()));
