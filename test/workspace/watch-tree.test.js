import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { relative } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { write } from '../support/folders';
import { tempFolder } from '../support/ledger';

it('on macOS too, asks the system for no events from the folders that are not wanted', async () => {
  const folder = tempFolder();
  write(folder, 'refs/main', '');
  write(folder, 'objects/ab/cd', '');
  // chokidar chooses its way of watching as it loads.
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  const watch = vi.spyOn(fs, 'watch');
  syncBuiltinESMExports();
  onTestFinished(() => vi.restoreAllMocks());
  const { watchTree } = await import('../../main/workspace/watch/watch-tree');

  const watcher = watchTree(folder, /^refs/, { touched: () => undefined, failed: expect.unreachable });
  await watcher.ready;
  await watcher.stop();

  expect(watch.mock.calls.filter(([, options]) => options?.recursive)).toEqual([]);
  const watched = watch.mock.calls.map(([path]) => relative(folder, path));
  expect(watched).toContain('refs');
  expect(watched).not.toContain('objects');
});
