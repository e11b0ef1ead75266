import { randomUUID } from 'node:crypto';
import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { replaceFile } from '../../main/fs/durable';
import { readBytes } from '../../main/fs/read';
import { startInterrupted } from '../support/crash';
import { commitAll, git, read, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { ledgerbar } from '../support/processes';
import { userWithLedger } from '../support/user';

it.skipIf(process.platform === 'win32')('a crash at any step shows git no temporary file', async () => {
  const { root } = await userWithLedger();
  const append = (text) => ['memory', 'append', 'project-memory', text];
  await ledgerbar(root, ...append('First'));
  commitAll(root);

  let step = 0;
  for (let code = null; code === null;) {
    step++;
    const env = { CRASH_AT: step, CRASH_ON: `${root}|^writeFileSync \\d` };
    ({ code } = await startInterrupted(root, append(`Step ${step}`), env).done);
    expect(git(root, 'ls-files', '--others', '--exclude-standard'), `step ${step}`).toBe('');
    await ledgerbar(root, ...append(`After ${step}`));
    expect(readdirSync(join(root, '.workbuddy/memory')), `step ${step}`).toEqual(['MEMORY.md']);
  }
  expect(step).toBeGreaterThan(4);
});

it('clears old temporaries, those of 0.1.0 too, and no other file', () => {
  const folder = tempFolder();
  const plant = (name, { isOld, inside = '' }) => {
    write(folder, join(name, inside), 'Text');
    if (isOld) utimesSync(join(folder, name), 0, 0);
    return name;
  };
  plant(`.today.md.${randomUUID()}.tmp`, { isOld: false });
  plant(`.yesterday.md.${randomUUID()}.tmp`, { isOld: true });
  plant(`.other.json.${randomUUID()}.ledgerbar-1.tmp`, { isOld: true, inside: 'new' });
  const kept = [
    plant(`.today.md.${randomUUID()}.ledgerbar-${process.pid}.tmp`, { isOld: false, inside: 'new' }),
    plant(`.yesterday.md.${randomUUID()}.tmp`, { isOld: false }),
    plant(`.photo.png.${randomUUID()}.tmp`, { isOld: true }),
    plant('.today.md.tmp', { isOld: true }),
  ];

  replaceFile(join(folder, 'today.md'), 'New');

  expect(readdirSync(folder).sort()).toEqual([...kept, 'today.md'].sort());
  expect(read(folder, 'today.md')).toBe('New');
});

it.skipIf(process.platform === 'win32')('refuses to read a link', () => {
  const folder = tempFolder();
  write(folder, 'file', 'Text');
  symlinkSync('file', join(folder, 'link'));
  expect(() => readBytes(join(folder, 'link'), 100)).toThrow('symbolic link');
});
