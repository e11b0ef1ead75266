import { setTimeout as sleep } from 'node:timers/promises';
import { projectRoot } from '../support/folders.js';
import { copyOfElectron, launch, makeWorkspace, timeToTray } from './desktop.js';
import { median, printHead, printRow, round } from './measure.js';
import { makeSources } from './workload.js';

/** The worker, which reads the sources, ends 20 s after its last job. */
const SETTLE_MS = 32_000;
const IDLE_MS = 10_000;

const cases = [0, 40].map((files) => {
  const workspace = makeWorkspace(50, 200);
  for (const root of workspace.roots) makeSources(root, files);
  return { ...workspace, files, launches: [] };
});

for (let turn = 0; turn < 5; turn++) {
  for (const { env, reviews, launches } of cases) {
    launches.push(await timeToTray(projectRoot, env, `${reviews} to review`));
  }
}

printHead(
  'Sources in 50 repositories × 200 tasks',
  'Files in each',
  'Launch, ms',
  'PSS, MB',
  'Watches',
  'Idle CPU, ms',
  'Idle bytes read',
);
const apps = cases.map(({ env, roots }) => launch([projectRoot, roots[0]], env, copyOfElectron()));
await sleep(SETTLE_MS);
const settled = apps.map((app) => app.usage());
await sleep(IDLE_MS);
for (const [index, { files, launches }] of cases.entries()) {
  const before = settled[index];
  const { pssMegabytes, watches, cpuMs, bytesRead } = apps[index].usage();
  printRow(
    files,
    round(median(launches)),
    round(pssMegabytes),
    watches,
    cpuMs - before.cpuMs,
    bytesRead - before.bytesRead,
  );
}
await Promise.all(apps.map((app) => app.stop()));
