import { setTimeout as sleep } from 'node:timers/promises';
import { projectRoot } from '../support/folders.js';
import { makeWorkspace, timeToTray, usageOf, whileRunning } from './desktop.js';
import { median, printHead, printRow, round } from './measure.js';
import { makeSources } from './workload.js';

/** The worker, which reads the sources, ends 20 s after its last job. */
const SETTLE_MS = 50_000;
const IDLE_MS = 30_000;

const cases = [0, 40].map((files) => {
  const workspace = makeWorkspace(50, 200);
  for (const root of workspace.roots) makeSources(root, files);
  return { ...workspace, files, launches: [] };
});

for (let turn = 0; turn < 7; turn++) {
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
for (const { env, roots, files, launches } of cases) {
  await whileRunning([projectRoot, roots[0]], env, async (pid) => {
    await sleep(SETTLE_MS);
    const before = usageOf(pid);
    await sleep(IDLE_MS);
    const { pssMegabytes, watches, cpuMs, bytesRead } = usageOf(pid);
    printRow(
      files,
      round(median(launches)),
      round(pssMegabytes),
      watches,
      cpuMs - before.cpuMs,
      bytesRead - before.bytesRead,
    );
  });
}
