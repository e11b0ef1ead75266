import { expect, it } from 'vitest';
import { discoverFolders } from '../../main/repos/discover';
import { write } from '../support/folders';
import { newLedger } from '../support/ledger';

it('reports the progress of a scan, and stops when it is cancelled', async () => {
  const { root } = await newLedger();
  for (let index = 0; index < 100; index++) write(root, `folder-${index}/file`, '');
  const control = new AbortController();

  expect(await discoverFolders([root], () => true, { signal: control.signal, report: () => control.abort() })).toEqual({
    folders: 1,
    found: [root],
    cancelled: true,
  });
});
