import { projectRoot } from '../support/folders.js';
import { BARE_APP, makeWorkspace, timeToTray } from './desktop.js';
import { median, printHead, printRow, round } from './measure.js';

printHead('Launch to a tray with the right count, ms', 'Repositories × tasks', 'Bare Electron', 'Ledgerbar', 'Ratio');
for (const [repositories, tasks] of [
  [5, 20],
  [50, 200],
  [50, 2000],
]) {
  const { env, reviews } = makeWorkspace(repositories, tasks);
  const [bare, ours] = [[], []];
  for (let turn = 0; turn < (tasks > 200 ? 5 : 7); turn++) {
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
