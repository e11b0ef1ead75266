import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it } from 'vitest';
import { projectRoot, write } from '../support/folders';
import { bin, node } from '../support/processes';
import { userWithLedger } from '../support/user';

const LISTED = { code: 0, stdout: 'todo  parser  Parser\n', stderr: '' };

async function userWithTask() {
  const user = await userWithLedger();
  await user.run('add', { slug: 'parser', title: 'Parser' });
  const cache = join(user.home, 'code-cache');
  const list = (command = bin()) => node([command, 'list'], { cwd: user.root, env: user.env });
  const cached = () =>
    readdirSync(cache, { recursive: true })
      .map((name) => join(cache, name))
      .filter((path) => statSync(path).isFile());
  return { ...user, cache, list, cached };
}

it('compiles a command once, and V8 accepts that code from then on', async () => {
  const { list, cached } = await userWithTask();
  const versions = () => cached().map((path) => statSync(path, { bigint: true }).mtimeNs);
  await list();
  const before = versions();

  expect(await list()).toEqual(LISTED);
  expect(before).not.toEqual([]);
  expect(versions()).toEqual(before);
});

it('adds what a later run had to compile', async () => {
  const { root, env, folder, cached } = await userWithTask();
  write(folder, 'always.cjs', 'Math.random = () => 0;');
  const run = (...args) => node(['-r', join(folder, 'always.cjs'), bin(), ...args], { cwd: root, env });
  const sizes = () => cached().map((path) => statSync(path).size);
  const versions = () => cached().map((path) => statSync(path, { bigint: true }).mtimeNs);
  await run('--version');
  const [main] = cached();
  const [before] = sizes();

  expect(await run('list')).toEqual(LISTED);
  expect(statSync(main).size).toBeGreaterThan(before);
  const toppedUp = versions();
  expect(await run('list')).toEqual(LISTED);
  expect(versions()).toEqual(toppedUp);
});

it.each([['list'], ['search', 'parser'], ['add', 'lexer', 'Lexer']])(
  'runs %s without the Markdown parser',
  async (...args) => {
    const { root, env, cached } = await userWithTask();
    const run = (...words) => node([bin(), ...words], { cwd: root, env });
    const hasParser = () => cached().some((path) => readFileSync(path).includes('markdown-it/markdown-it'));

    expect((await run(...args)).code).toBe(0);
    expect(hasParser()).toBe(false);
    expect((await run('show', 'parser')).stdout).toContain('Parser');
    expect(hasParser()).toBe(true);
  },
);

it.each([
  ['empty', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['all zeros', (bytes) => Buffer.alloc(bytes.length)],
  ['damaged within', (bytes) => Buffer.from(bytes).fill(0xab, 200, 4200)],
])('replaces a cache that is %s', async (_name, damage) => {
  const { list, cached } = await userWithTask();
  await list();
  const damaged = cached().map((path) => ({ path, bytes: damage(readFileSync(path)) }));
  for (const { path, bytes } of damaged) writeFileSync(path, bytes);

  expect(await list()).toEqual(LISTED);
  expect(damaged.filter(({ path, bytes }) => readFileSync(path).equals(bytes)).map(({ path }) => path)).toEqual([]);
});

it('runs a new build’s code, and clears away that of an old one', async () => {
  const { list, cache, folder } = await userWithTask();
  await list();
  const [oldBuild] = readdirSync(join(cache, 'commands'));
  utimesSync(join(cache, 'commands', oldBuild), 0, 0);
  for (const part of ['cli', 'commands']) {
    cpSync(join(projectRoot, 'dist', part), join(folder, 'dist', part), { recursive: true });
  }
  const edit = (file, change) => {
    const path = join(folder, 'dist', 'commands', file);
    writeFileSync(path, change(readFileSync(path, 'utf8')));
  };
  edit('main.cjs', (code) => `console.log('upgraded');${code}`);
  edit('manifest.json', (text) => JSON.stringify({ ...JSON.parse(text), build: 'next' }));

  expect((await list(join(folder, 'dist', 'cli', 'ledgerbar.cjs'))).stdout).toBe(`upgraded\n${LISTED.stdout}`);
  expect(readdirSync(join(cache, 'commands'))).toEqual([expect.stringMatching(/^next-/)]);
});

it('does not keep an upgrade’s code as that of the build which was running when it arrived', async () => {
  const { root, env, folder } = await userWithTask();
  const dist = join(folder, 'dist');
  function install() {
    for (const part of ['cli', 'commands', 'mcp']) {
      cpSync(join(projectRoot, 'dist', part), join(dist, part), { recursive: true });
    }
  }
  function upgrade() {
    for (const name of readdirSync(join(dist, 'mcp'))) {
      const path = join(dist, 'mcp', name);
      const text = readFileSync(path, 'utf8');
      const isManifest = name === 'manifest.json';
      writeFileSync(path, isManifest ? JSON.stringify({ ...JSON.parse(text), build: 'next' }) : `throw 'next';${text}`);
    }
  }
  async function listOverMcp(afterStart) {
    const client = new Client({ name: 'test', version: '1' });
    const args = [join(dist, 'cli', 'ledgerbar.cjs'), 'mcp'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: root, env }));
    afterStart?.();
    const { content } = await client.callTool({ name: 'todo_list', arguments: {} }).finally(() => client.close());
    return content[0].text;
  }
  install();
  await listOverMcp(upgrade);
  install();

  expect(await listOverMcp()).toContain('Parser');
});

it('works where the cache cannot be written', async () => {
  const { list, cache, home } = await userWithTask();
  mkdirSync(home, { recursive: true });
  writeFileSync(cache, 'in the way');

  expect(await list()).toEqual(LISTED);
});

it('does not make a home just for the cache', async () => {
  const { folder } = await userWithLedger();
  const home = join(folder, 'unused');
  const { code } = await node([bin(), '--version'], { env: { LEDGERBAR_HOME: home } });

  expect([code, existsSync(home)]).toEqual([0, false]);
});

it('loads no Markdown parser for the hooks around a tool call', () => {
  const folder = join(projectRoot, 'dist', 'hook');
  const { imports } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const loaded = new Set(['main.cjs', 'before-tool.cjs', 'after-tool.cjs']);
  for (const file of loaded) imports[file].forEach((imported) => loaded.add(imported));
  const hasParser = (file) => readFileSync(join(folder, file), 'utf8').includes('blockquote_open');

  expect(Object.keys(imports).some(hasParser)).toBe(true);
  expect([...loaded].filter(hasParser)).toEqual([]);
});
