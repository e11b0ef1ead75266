import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { FileFollower } from '../../main/workspace/watch/follow-files';
import { write } from '../support/folders';
import { tempFolder } from '../support/ledger';

const eventually = (read) => expect.poll(read, { timeout: 10_000, interval: 10 });

function failed(error) {
  throw error;
}

async function following(folder) {
  const read = [];
  const note = (changed) => read.push(...(changed === 'everything' ? [changed] : changed));
  const follower = new FileFollower({ folder, wanted: /\.json$/, read: note, failed });
  onTestFinished(() => follower.stop());
  await follower.ready;
  expect(read.splice(0)).toEqual(['everything']);
  return { follower, read };
}

it.each([
  ['removed', (top) => rmSync(join(top, 'above'), { recursive: true })],
  ['moved away', (top) => renameSync(join(top, 'above/items'), join(top, 'old'))],
])('follows a folder that comes late, is %s and comes again', async (_how, takeAway) => {
  const top = tempFolder();
  const folder = join(top, 'above/items');
  const { read } = await following(folder);
  async function untilFollowed(name) {
    await eventually(() => {
      write(folder, 'other.txt', '');
      write(folder, name, '');
      return read;
    }).toContain(name);
  }

  await untilFollowed('a.json');
  read.length = 0;
  takeAway(top);
  await eventually(() => read).toContain('everything');
  await untilFollowed('b.json');
  expect(read).not.toContain('other.txt');
});

it('holds later changes back during a pause, and reads them as soon as it is ended', async () => {
  const folder = tempFolder();
  const { follower, read } = await following(folder);
  follower.setPause(3_600_000);
  write(folder, 'first.json', '');
  await eventually(() => read).toContain('first.json');

  const unpaused = await following(folder);
  for (const name of ['second.json', 'third.json']) {
    write(folder, name, '');
    await eventually(() => unpaused.read).toContain(name);
  }
  expect(read).toEqual(['first.json']);
  follower.setPause(0);
  expect(read).toEqual(expect.arrayContaining(['second.json', 'third.json']));
});
