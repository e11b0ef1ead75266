import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { AppWorker } from '../../main/desktop/worker/app-worker';
import { projectRoot, read, write } from '../support/folders';
import { newLedger, tempFolder } from '../support/ledger';

async function start(options) {
  const home = tempFolder();
  const ledger = await newLedger({ home });
  const written = [];
  const file = join(projectRoot, 'dist/app/worker.js');
  const worker = new AppWorker({ file, home, onWritten: (each) => written.push(each), ...options });
  onTestFinished(() => worker.stop());
  return { ...ledger, home, worker, written };
}

it('reports the paths that it wrote, and a refusal with its code', async () => {
  const { root, worker, written } = await start();
  await worker.runOperation('brief.add', { root, brief: 'Pay' });
  expect(written).toEqual([{ kind: 'ledger', root, paths: expect.arrayContaining(['tasks/pay.md', 'tasks.md']) }]);
  await expect(worker.runOperation('reopen', { root, slug: 'none' })).rejects.toMatchObject({ code: 'not-found' });
});

it('ends when idle, and starts again for the next job', async () => {
  const { home, worker } = await start({ idleMs: 10 });
  const threads = () => process.report.getReport().workers.length;
  await worker.run('saveState', { name: 'window', values: { a: 1 } });
  await expect.poll(threads).toBe(0);
  await worker.run('saveState', { name: 'window', values: { b: 2 } });
  expect(JSON.parse(read(home, 'window.json'))).toEqual({ a: 1, b: 2 });
});

it('fails the jobs of a thread that ends, and then tries another', async () => {
  const folder = tempFolder();
  write(folder, 'ends.cjs', 'process.exit(1);');
  const { worker } = await start({ file: join(folder, 'ends.cjs') });
  await expect(worker.run('saveSettings', {})).rejects.toThrow('interrupted');
  await expect(worker.run('saveSettings', {})).rejects.toThrow('interrupted');
});
