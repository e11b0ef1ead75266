import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { isAboveProjects } from '../../main/ledger/above-projects';
import { newLedger } from '../support/ledger';
import { connect } from '../support/mcp';
import { userWithLedger } from '../support/user';

const urlOf = (path) => pathToFileURL(path).href;

/** A server that its client starts in the home folder. */
const inHome = (user, project, roots) =>
  connect({ root: user.folder, env: { ...user.env, ...(project && { LEDGERBAR_PROJECT: project }) }, roots });

it('works on the project that its entry names, with that project’s plan and parked items', async () => {
  const user = await userWithLedger();
  const { call } = await inHome(user, user.root);
  expect(await call('todo_add', { slug: 'a', title: 'A' })).toContain(`Root: ${user.root}`);
  await call('park_item', { title: 'Later', kind: 'deferred' });
  await call('todo_write', { action: 'add', title: 'Design' });

  const there = await connect(user);
  expect(await there.call('list_items')).toContain('Later');
  expect(await there.call('todo_read')).toContain('Design');
  expect(await (await inHome(user, (await newLedger()).root)).call('todo_read')).not.toContain('Design');
});

it('follows the client’s roots when the name was not filled in, unless it was started in a project', async () => {
  const user = await userWithLedger();
  const other = await newLedger();
  let roots = [urlOf(join(user.folder, 'gone')), urlOf(user.root)];
  const { call } = await inHome(user, '${workspaceFolder}', () => roots);
  expect(await call('todo_list')).toContain(`Root: ${user.root}`);
  roots = [urlOf(other.root)];
  expect(await call('todo_list')).toContain(`Root: ${other.root}`);
  expect(await (await connect({ ...user, roots: () => roots })).call('todo_list')).toContain(`Root: ${user.root}`);
});

it('creates a ledger in the home folder only when given its full path', async () => {
  const user = await userWithLedger();
  const { call } = await inHome(user, undefined, () => {
    throw new Error('No roots today');
  });
  for (const input of [{}, { root: '.' }]) expect(await call('todo_init', input)).toMatch(/^ERROR .*every project/);
  expect(existsSync(join(user.folder, '_todo'))).toBe(false);
  expect(await call('todo_init', { root: user.folder })).toContain('Created');
  const places = [parse(user.root).root, join(user.folder, '_todo')];
  expect(places.map((place) => isAboveProjects(place, user.env))).toEqual([true, false]);
});
