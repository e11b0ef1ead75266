import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectRoot, read } from '../support/folders';

const [, ...sections] = read(projectRoot, 'dist/THIRD-PARTY-NOTICES.txt').split(/^={80}\n/m);
const notices = new Map(sections.map((text) => [text.split(/\s/)[0], text]));

it.each([
  ['the app', 'chokidar'],
  ['the commands', 'openai'],
  ['the hooks', 'unbash'],
  ['the server', '@modelcontextprotocol/server'],
  ['the shared tables', 'transliteration'],
  ['the panel', 'svelte'],
  ['a package that another depends on', 'uc.micro'],
  ['a package that another has inlined', 'content-type'],
  ['a package that has no licence file', 'standardwebhooks'],
])('has the terms of what is in %s: %s', (_, name) => {
  expect(notices.get(name)).toMatch(/permission/i);
});

it('has the licence of code that a package has copied', () => {
  const copied = read(projectRoot, 'node_modules/openai/src/internal/qs/LICENSE.md').trim();
  expect(notices.get('openai')).toContain(copied);
});

it('names every package that the app’s own source marks, and no build tool', () => {
  const files = readdirSync(join(projectRoot, 'dist/app')).filter((name) => name.endsWith('.js'));
  const source = files.map((name) => read(projectRoot, `dist/app/${name}`)).join('\n');
  const marked = [...source.matchAll(/^\/\/.*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm)].map(([, name]) => name);
  expect(marked).toContain('zod');
  expect(marked.filter((name) => !notices.has(name))).toEqual([]);
  expect(['eslint', 'vitest', 'electron-builder'].filter((name) => notices.has(name))).toEqual([]);
});
