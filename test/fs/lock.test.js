import { spawnSync } from 'node:child_process';
import { existsSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { withLock } from '../../main/fs/lock';
import { read, write } from '../support/folders';
import { tempFolder } from '../support/ledger';

const deadPid = spawnSync(process.execPath, ['-e', '']).pid;

/** A lock as this process would leave it, with some facts changed, last heard from `silentSeconds` ago. */
async function heldLock(changes, silentSeconds) {
  const lock = join(tempFolder(), 'lock');
  const record = await withLock(lock, () => JSON.parse(read(lock, 'owner')));
  write(lock, 'owner', JSON.stringify({ ...record, ...changes }));
  const beatAt = Date.now() / 1000 - silentSeconds;
  utimesSync(join(lock, 'owner'), beatAt, beatAt);
  return lock;
}

it.each([
  ['a living writer', {}, 0, 'locked'],
  ['a dead writer', { pid: deadPid }, 0, 'taken'],
  ['a silent writer whose pid is in use', {}, 60, 'taken'],
  ['a writer on another host', { pid: deadPid, host: 'elsewhere' }, 0, 'locked'],
  ['a writer in another container', { pid: deadPid, pidNamespace: 'pid:[1]' }, 0, 'locked'],
  ['a writer under another kernel', { pid: deadPid, boot: 'another' }, 0, 'locked'],
  ['a silent writer on another host', { host: 'elsewhere' }, 60, 'taken'],
  ['the living memory plugin, which sends no heartbeat', { boot: undefined }, 60, 'locked'],
  ['the dead memory plugin', { pid: deadPid, boot: undefined }, 0, 'taken'],
])('the lock of %s', async (_, changes, silentSeconds, outcome) => {
  const lock = await heldLock(changes, silentSeconds);
  expect(await withLock(lock, () => 'taken', { waitMs: 0 }).catch(({ code }) => code)).toBe(outcome);
});

it('sends a heartbeat while the work waits', async () => {
  const lock = join(tempFolder(), 'lock');
  await withLock(lock, async () => {
    utimesSync(join(lock, 'owner'), 0, 0);
    await expect.poll(() => statSync(join(lock, 'owner')).mtimeMs, { timeout: 30_000 }).toBeGreaterThan(0);
  });
});

it('tells a writer that its lock was taken, and leaves the new lock alone', async () => {
  const lock = join(tempFolder(), 'lock');
  await withLock(lock, ({ assertHeld }) => {
    write(lock, 'owner', JSON.stringify({ token: 'another' }));
    expect(assertHeld).toThrow('took over');
  });
  expect(existsSync(join(lock, 'owner'))).toBe(true);
});
