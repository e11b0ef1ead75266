import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, read, write } from '../support/folders';
import { inMain } from '../support/in-main';
import { expect, test } from './support/app';

/** Notes each call of the main thread that waits for the disk or starts a process. A worker has its own modules. */
function noteBlockingCalls() {
  globalThis.blockingCalls = [];
  const watched = { fs: ['fsyncSync', 'fdatasyncSync'], child_process: ['spawnSync', 'execFileSync', 'execFile'] };
  for (const [name, functions] of Object.entries(watched)) {
    const module = process.getBuiltinModule(name);
    for (const each of functions) {
      const original = module[each];
      module[each] = (...given) => {
        globalThis.blockingCalls.push(each);
        return original(...given);
      };
    }
  }
  process.getBuiltinModule('module').syncBuiltinESMExports();
}

async function launched(owner) {
  const api = await owner.repo('api');
  write(api.root, 'pay.ts', 'export const fee = 1;\n');
  commitAll(api.root);
  await api.run('add', { slug: 'fee', title: 'Raise the fee', status: 'review' });
  write(api.root, 'pay.ts', 'export const fee = 2;\n');
  await owner.launch();
  await expect(owner.row('Raise the fee')).toBeVisible();
  return api;
}

test('the main thread neither syncs a file nor starts git for the panel', async ({ owner }) => {
  const { root } = await launched(owner);
  await inMain(owner.app, noteBlockingCalls);
  async function run(name, input) {
    const reply = await owner.call(name, input);
    expect(reply, name).toMatchObject({ ok: true });
    return reply.value;
  }

  const task = { root, slug: 'fee' };
  expect(await run('panel.diff', { ...task, paths: ['pay.ts'] })).toMatchObject([{ kind: 'text' }]);
  const { version } = await run('panel.task', task);
  const { digest } = await run('panel.work', task);
  const { undo } = await run('accept', { ...task, version, digest });
  expect((await run('panel.repo', { root, rows: 'all' })).tasks).toEqual([]);
  await run('undo', { root, token: undo });
  await run('send-back', { ...task, text: 'Make it three.' });
  await run('parked.add', { root, title: 'Round the fee', kind: 'todo' });
  await run('repos.update', { root, pinned: true });
  await run('settings.update', { theme: 'dark' });
  await run('shell.resize', { width: 500, height: 500 });
  await expect.poll(() => existsSync(join(owner.home, 'window.json'))).toBe(true);

  expect(read(root, '_todo/tasks/fee.md')).toContain('Make it three.');
  expect(await inMain(owner.app, () => globalThis.blockingCalls)).toEqual([]);
});

test('a hidden panel is sent nothing, and shows what changed when it is back', async ({ owner }) => {
  const api = await launched(owner);
  await owner.call('shell.hide', {});
  await expect
    .poll(() => inMain(owner.app, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible()))
    .toBe(false);
  await owner.page.evaluate(() => {
    window.received = [];
    for (const name of ['state', 'repos']) window.ledgerbar.subscribe(name, () => window.received.push(name));
  });
  await api.run('describe', { slug: 'fee', description: 'Lower the fee' });
  await expect.poll(async () => (await owner.call('panel.find', { text: 'lower' })).value.length).toBe(1);
  expect(await owner.page.evaluate(() => window.received)).toEqual([]);

  await inMain(owner.app, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].show());
  await expect(owner.row('Lower the fee')).toBeVisible();
});
