/* global document, window, requestAnimationFrame */
import { commitAll, write } from '../support/folders.js';
import { drive, makeWorkspace } from './desktop.js';
import { interleave, ledgerbar, median, percentile, printHead, printRow, round, runOnce } from './measure.js';

const OPENINGS = 20;

function source(file, lines, rounding) {
  const line = (index) =>
    `export const rate${file}_${index} = (cents: number) => round(cents * ${index}, '${rounding}');\n`;
  return Array.from({ length: lines }, (_, index) => line(index)).join('');
}

/** A task in review that rewrote 50 lines in each of its files, which makes 100 lines of diff. */
async function reviewOf(files) {
  const workspace = makeWorkspace(1, 3);
  const [root] = workspace.roots;
  const run = (...args) => runOnce(ledgerbar(...args), { env: workspace.env, cwd: root });
  function writeFiles(rounding) {
    for (let file = 0; file < files; file++) {
      write(root, `src/rates-${file}.ts`, source(file, 50, rounding) + source('Kept', 100, 'up'));
    }
  }
  writeFiles('up');
  commitAll(root, 'Start');
  run('add', 'rates', '--title', 'Round rates down', '--status', 'doing');
  writeFiles('down');
  run('status', 'rates', 'review');
  const { app, page } = await drive(workspace);
  return { app, page, root, row: page.locator('.row .main', { hasText: 'Round rates down' }) };
}

/** In the page: from a click on the row to the first frame with code in it. */
async function timeOpening(row) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const start = performance.now();
  row.click();
  do await frame();
  while (!document.querySelector('.code'));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

/** In the page: scrolls steadily, then leaps through the whole change. Only tasks over 50 ms are reported to it. */
async function longTasksScrolling(article) {
  const durations = [];
  const observer = new PerformanceObserver((list) =>
    durations.push(...list.getEntries().map(({ duration }) => duration)),
  );
  observer.observe({ type: 'longtask' });
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (let step = 0; step < 300; step++) {
    article.scrollTop += 150;
    await frame();
  }
  for (let leap = 1; leap <= 40; leap++) {
    article.scrollTop = (article.scrollHeight * leap) / 40;
    for (let wait = 0; wait < 8; wait++) await frame();
  }
  observer.disconnect();
  return durations;
}

printHead('A review', 'Measure', 'Result');

const small = await reviewOf(20);
const times = [];
for (let turn = 0; turn < OPENINGS; turn++) {
  times.push(await small.row.evaluate(timeOpening));
  await small.page.waitForTimeout(500);
  await small.page.keyboard.press('Escape');
  await small.page.waitForTimeout(300);
}
printRow('Open a task of 20 files → its first diff, median', `${round(median(times))} ms`);
printRow('The same, the first time', `${round(times[0])} ms`);
printRow('The same, p95', `${round(percentile(times, 0.95))} ms`);
const task = { root: small.root, slug: 'rates' };
const reads = await interleave({
  list: () => small.page.evaluate((input) => window.ledgerbar.invoke('panel.work', input).then(() => {}), task),
  diff: () =>
    small.page.evaluate((input) => window.ledgerbar.invoke('panel.diff', input).then(() => {}), {
      ...task,
      paths: ['src/rates-0.ts'],
    }),
});
printRow('Of that, listing the files and reading a diff, medians', `${round(reads.list)} and ${round(reads.diff)} ms`);
await small.app.close();

const { app, page, row } = await reviewOf(500);
printRow('Open a task of 500 files and 50,000 lines → its first diff', `${round(await row.evaluate(timeOpening))} ms`);
for (const layout of ['in one column', 'side by side']) {
  await page.waitForTimeout(1000);
  const long = await page.getByRole('article').evaluate(longTasksScrolling);
  printRow(
    `Scroll it ${layout}: tasks over 50 ms`,
    long.length ? `${long.length}, up to ${round(Math.max(...long))} ms` : 'none',
  );
  await page.getByRole('article').evaluate((article) => article.scrollTo(0, 0));
  await page.keyboard.press('f');
}
await app.close();
