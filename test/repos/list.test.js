import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { namesAmong } from '../../main/repos/names';
import { SIGNED, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

const OWNER = { caller: 'panel' };

async function ledgersAt(folder, paths, home = tempFolder()) {
  const ledgers = [];
  for (const path of paths) {
    mkdirSync(join(folder, path), { recursive: true });
    const ledger = ledgerAt(join(folder, path), { home, env: { HOME: home } });
    await ledger.run('init');
    ledgers.push(ledger);
  }
  return ledgers;
}

it.each([
  [
    ['/w/api', '/w/web'],
    ['api', 'web'],
  ],
  [
    ['/work/api', '/oss/API', '/oss/web'],
    ['work/api', 'oss/API', 'web'],
  ],
  [
    ['/a/src/api', '/b/src/api', '/c/api'],
    ['a/src/api', 'b/src/api', 'c/api'],
  ],
  [
    ['/a/api/.bare', '/b/api.git'],
    ['a/api', 'b/api'],
  ],
  [
    ['/a/api', '/a/api.git'],
    ['/a/api', '/a/api.git'],
  ],
])('names %j as %j', (roots, names) => {
  expect(roots.map(namesAmong(roots, process.env.LEDGERBAR_HOME))).toEqual(names);
});

it('tells namesakes apart in the list and in search, for as long as both are listed', async () => {
  const [work, oss] = await ledgersAt(tempFolder(), ['work/api', 'oss/api']);
  const names = async () => (await work.run('repos')).repos.map(({ name }) => name);
  await work.run('add', { slug: 'a', title: 'Refunds' });
  await work.run('repos.update', { root: oss.root, muted: true }, OWNER);

  expect(await names()).toEqual(['oss/api', 'work/api']);
  expect((await work.run('search', { text: 'refunds', all: true })).hits[0].name).toBe('work/api');
  await work.run('repos.remove', { path: oss.root });
  expect(await names()).toEqual(['api']);
  await work.run('repos.restore', { path: oss.root }, OWNER);
  expect((await work.run('repos')).repos[0]).toMatchObject({ name: 'oss/api', muted: true });
  expect((await work.attempt('repos.restore', { path: tempFolder() }, OWNER)).ok).toBe(false);
});

it('scans repositories named like build folders, but not what a build folder holds, and names the removed', async () => {
  const folder = tempFolder();
  await ledgersAt(folder, ['target', 'vendor/inner', 'app/node_modules/library']);
  mkdirSync(join(folder, 'vendor/.git'));
  const [gone] = await ledgersAt(folder, ['gone']);
  await gone.run('repos.remove', { path: gone.root });

  const { added, removed, message } = await gone.run('repos.scan', { path: folder });
  expect(added).toEqual([join(folder, 'target'), join(folder, 'vendor/inner')]);
  expect(removed).toEqual([gone.root]);
  expect(message).toContain(`Left out ${gone.root}, which you removed.`);
});

it('says in a search hit whether a closed task was completed or dropped', async () => {
  const [{ run }] = await ledgersAt(tempFolder(), ['api']);
  for (const slug of ['a', 'b']) await run('add', { slug, title: 'Refunds', status: 'review' });
  await run('complete', { slug: 'a', ...SIGNED }, OWNER);
  await run('archive', { slug: 'b', reason: 'Not needed', ...SIGNED }, OWNER);

  const { hits } = await run('search', { text: 'refunds' });
  expect(hits.slice(0, 2).map(({ outcome }) => outcome)).toEqual(['completed', 'dropped']);
});
