/* global document, window, requestAnimationFrame, KeyboardEvent, MutationObserver */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../e2e/support/desktop.js';
import { commitAll, rewrite, write } from '../support/folders.js';
import { inMain } from '../support/in-main.js';
import { drive, makeWorkspace } from './desktop.js';
import { startServer } from './mcp-client.js';
import { percentile, printHead, printRow, round } from './measure.js';
import { makeParked } from './workload.js';

/** In the page: `painted` gives the time of the first frame in which a selector holds a text. */
function instrument() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  window.painted = async (selector, text = '') => {
    const holds = () => [...document.querySelectorAll(selector)].some((node) => node.textContent.includes(text));
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      if (holds()) resolve(observer.disconnect());
    });
    await frame();
    return performance.timeOrigin + performance.now();
  };
  window.timed = async (act, ...until) => {
    const start = performance.timeOrigin + performance.now();
    act();
    return (await window.painted(...until)) - start;
  };
  window.press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  window.longestTaskScrolling = async () => {
    let longest = 0;
    const observer = new PerformanceObserver(
      (list) => (longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration))),
    );
    observer.observe({ type: 'longtask' });
    const list = [...document.querySelectorAll('.list div')].find((node) => node.style.overflowY);
    for (let step = 0; step < 100; step++) {
      list.scrollTop += 3000;
      await frame();
    }
    observer.disconnect();
    return longest;
  };
}

/** In the main process. The shortcut's handler starts by asking whether the panel is visible. */
function timeShowing({ BrowserWindow }) {
  const [panel] = BrowserWindow.getAllWindows();
  let receivedAt;
  panel.isVisible = () => {
    receivedAt = Date.now();
    delete panel.isVisible;
    return panel.isVisible();
  };
  // It answers on a turn of the event loop, for the reason given at `inMain`.
  return new Promise((done) => panel.once('focus', () => setImmediate(done, { receivedAt, focusedAt: Date.now() })));
}

const watchStalls = (app) =>
  inMain(app, () => {
    globalThis.stalls?.disable();
    globalThis.stalls = process.getBuiltinModule('perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    globalThis.stalls.enable();
  });

const longestStall = async (app) => round(await inMain(app, () => globalThis.stalls.max / 1e6));

async function p95(page, count, measure) {
  const times = [];
  for (let turn = 0; turn < count; turn++) {
    times.push(await measure(turn));
    await page.waitForTimeout(80);
  }
  return round(percentile(times, 0.95));
}

async function measure(repositories, tasks) {
  const workspace = makeWorkspace(repositories, tasks);
  const { env, roots, lists } = workspace;
  const { slug } = lists[0].find(({ state }) => state === 'doing');
  commitAll(roots[0]);
  for (let file = 0; file < 20; file++) {
    write(roots[0], `src/${file}.ts`, 'export const value = compute(1, "two");\n'.repeat(50));
  }
  makeParked(env, roots[0], tasks);
  const { app, page } = await drive(workspace);
  const server = await startServer(roots[0], env);
  await page.evaluate(instrument);
  const results = {};

  const taskFile = `_todo/tasks/${slug}.md`;
  const today = new Date().toISOString().slice(0, 10);
  /** From the moment that `change` wrote the task's file until its row holds `text`. */
  async function untilPainted(text, change) {
    await page.evaluate((wanted) => void (window.nextPaint = window.painted('.row', wanted)), text);
    await change();
    return (await page.evaluate(() => window.nextPaint)) - statSync(join(roots[0], taskFile)).ctimeMs;
  }
  await watchStalls(app);
  results['A task file changed → painted, p95'] = await p95(page, 20, (turn) =>
    untilPainted(`By hand ${turn}.`, () =>
      rewrite(roots[0], taskFile, (text) => text.replace('\n\n## Blocker', `\n- ${today} By hand ${turn}.$&`)),
    ),
  );
  results['An agent’s note (task and log) → painted, p95'] = await p95(page, 20, (turn) =>
    untilPainted(`Noted ${turn}.`, () => server.call('todo_note', { slug, note: `Noted ${turn}.` })),
  );
  results['A new label (task, index and log) → painted, p95'] = await p95(page, 20, (turn) =>
    untilPainted(`Changed ${turn}.`, () => server.call('todo_describe', { slug, description: `Changed ${turn}.` })),
  );
  results['Longest main-process stall during those'] = await longestStall(app);
  await watchStalls(app);
  const deliveries = [];
  results['Shortcut received → panel focused, p95'] = await p95(page, 20, async () => {
    await page.evaluate(() => window.ledgerbar.invoke('shell.hide', {}));
    await page.waitForTimeout(150);
    const shown = inMain(app, timeShowing);
    await page.waitForTimeout(50);
    const pressedAt = Date.now();
    tool('xdotool', 'key', '--delay', 0, 'ctrl+alt+shift+space');
    const { receivedAt, focusedAt } = await shown;
    deliveries.push(receivedAt - pressedAt);
    await page.waitForTimeout(150);
    return focusedAt - receivedAt;
  });
  results['Before that: synthetic key press → received, p95'] = percentile(deliveries, 0.95);
  await page.waitForTimeout(500);
  results['Open a task, p95'] = await p95(page, 20, async (turn) => {
    const time = await page.evaluate(
      (index) => window.timed(() => document.querySelectorAll('.row .main')[index].click(), 'article'),
      turn % 3,
    );
    await page.locator('.code').first().waitFor();
    await page.keyboard.press('Escape');
    return time;
  });
  await page.keyboard.press('Control+k');
  results['Palette keystroke, p95'] = await p95(page, 20, (turn) =>
    page.evaluate(
      (text) => {
        const field = document.querySelector('dialog input');
        field.value = text;
        return window.timed(() => field.dispatchEvent(new Event('input', { bubbles: true })), '.option', text);
      },
      lists[0].filter((task) => task.slug !== slug)[turn % 15].title,
    ),
  );
  await page.keyboard.press('Escape');
  async function switchRepository(turn) {
    await page.keyboard.press('Control+p');
    await page.locator('#option-0').waitFor();
    const index = turn % 2 ? 0 : 1 + (turn % (repositories - 1));
    const title = index ? lists[index].find(({ state }) => state === 'doing').title : 'Changed';
    return page.evaluate(
      ([at, text]) => window.timed(() => document.getElementById(`option-${at}`).click(), '.row', text),
      [index, title],
    );
  }
  results['Switch to a repository not opened before'] = round(await switchRepository(0));
  await page.waitForTimeout(500);
  await switchRepository(1);
  await page.waitForTimeout(500);
  results['Switch repository, p95'] = await p95(page, 20, switchRepository);
  results['Graph'] = round(await page.evaluate(() => window.timed(() => window.press('g'), '.node')));
  for (const [name, key] of Object.entries({ tasks: '2', 'parked items': '3', 'the log': 'l' })) {
    await page.keyboard.press(key);
    await page.waitForTimeout(500);
    results[`Longest task over 50 ms while scrolling ${name}`] =
      (await page.evaluate(() => window.longestTaskScrolling())) || 'none';
  }

  await page.keyboard.press('2');
  results['Longest main-process stall while using the panel'] = await longestStall(app);
  await watchStalls(app);
  const touched = lists
    .flatMap((list, index) => list.map((task) => [roots[index], `_todo/tasks/${task.slug}.md`]))
    .slice(0, 1000);
  for (const [root, path] of touched) rewrite(root, path, (text) => `${text}\n`);
  await page.waitForTimeout(3000);
  results['Longest main-process stall, up to 1,000 files changing'] = await longestStall(app);

  await Promise.all([server.close(), app.close()]);
  return results;
}

// BENCH_SIZES=2x10000 runs only the sizes that it lists.
const sizes = (process.env.BENCH_SIZES ?? '5x20,50x200,2x10000').split(',').map((size) => size.split('x').map(Number));
const columns = [];
for (const size of sizes) columns.push(await measure(...size));
printHead('The panel, ms', 'Repositories × tasks', ...sizes.map((size) => size.join(' × ')));
for (const name of Object.keys(columns[0])) printRow(name, ...columns.map((results) => results[name]));
