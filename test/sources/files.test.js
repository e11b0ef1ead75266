import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { concernsSources, findSources, foldersToWatch } from '../../main/sources/find';
import { readSource } from '../../main/sources/read';
import { commitAll, filesIn, projectRoot } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { EVERY_TOOL, faultsOf, folderWith, readFiles, sourcesIn } from '../support/source-files';

const BOX = '- [ ] A\n';

function ledgerbar(cwd, ...words) {
  const home = tempFolder();
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, LEDGERBAR_HOME: join(home, 'state') };
  const program = join(projectRoot, 'dist/cli/ledgerbar.cjs');
  return spawnSync(process.execPath, [program, ...words], { cwd, env, encoding: 'utf8' }).stdout;
}

test('each tool is found at its own paths only', () => {
  const elsewhere = [
    'openspec/changes/archive/2026-01-01-a/tasks.md',
    'openspec/changes/archive/tasks.md',
    'specs/api/tasks.md',
    'docs/TODO.md',
  ];
  const root = folderWith({
    ...EVERY_TOOL,
    'tasks/todo.md': BOX,
    ...Object.fromEntries(elsewhere.map((path) => [path, BOX])),
  });
  expect(findSources(root).map(({ tool }) => tool)).toEqual([
    'checklist',
    'checklist',
    'openspec',
    'kiro',
    'spec-kit',
    'beads',
    'task-master',
    'backlog',
  ]);
  expect(Object.keys(EVERY_TOOL).filter((path) => !concernsSources(path))).toEqual([]);
  expect(elsewhere.filter((path) => concernsSources(path))).toEqual([]);
});

test.each([
  ['"docs/our work"', ['docs/our work']],
  ['./docs/our work/ # moved', ['docs/our work']],
  ['../docs/our work', []],
  ['', []],
])('Backlog.md is found where its settings say: %s', (setting, paths) => {
  const task = 'docs/our work/tasks/task-1 - A.md';
  const root = folderWith({ 'backlog.config.yml': `\uFEFFbacklog_directory: ${setting}\r\n`, [task]: '' });
  expect(findSources(root).map(({ path }) => path)).toEqual(paths);
  expect(concernsSources(task, paths[0])).toBe(paths.length > 0);
});

test('the folders to watch include a change that has no tasks yet', () => {
  const root = folderWith({ 'openspec/changes/new/proposal.md': '', 'src/a.js': '' });
  expect(foldersToWatch(root)).toEqual(['', 'openspec', 'openspec/changes', 'openspec/changes/new']);
});

test.each([
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['no final newline', (text) => text.trimEnd()],
  ['spaces at the ends of lines', (text) => text.replaceAll('\n', '  \n')],
])('files with %s read the same', (_name, change) => {
  const changed = Object.entries(EVERY_TOOL).map(([path, text]) => [path, change(text)]);
  expect(sourcesIn(folderWith(Object.fromEntries(changed)))).toEqual(sourcesIn(folderWith(EVERY_TOOL)));
});

test.each([BOX, `\uFEFF${BOX}`])('UTF-16 is named', (text) => {
  expect(faultsOf(readFiles({ 'TODO.md': Buffer.from(text, 'utf16le') }))).toEqual([
    'TODO.md is not valid UTF-8. Save it as UTF-8.',
  ]);
});

test.skipIf(process.platform === 'win32')('no link is followed, and no path leaves the repository', () => {
  const outside = folderWith(EVERY_TOOL);
  const root = folderWith({ 'backlog/config.yml': '' });
  const links = ['TODO.md', 'openspec', '.beads', 'backlog/tasks'];
  for (const path of [...links, 'specs']) symlinkSync(join(outside, path), join(root, path));
  const sources = sourcesIn(root);
  expect(sources.flatMap(faultsOf)).toEqual(links.map((path) => expect.stringContaining(`${path} is a symbolic link`)));
  expect(sources.flatMap(({ items }) => items)).toEqual([]);
  expect(readSource(root, { tool: 'spec-kit', path: 'specs/001-search/tasks.md' }).items).toEqual([]);
  expect(faultsOf(readSource(join(outside, 'specs'), { tool: 'checklist', path: '../TODO.md' }))).toEqual([
    '../TODO.md is outside the repository.',
  ]);
});

test('what is past a limit is named, and hides no other source', () => {
  const root = folderWith({
    ...EVERY_TOOL,
    'tasks/todo.md': BOX.repeat(20_001),
    '.kiro/specs/cart/tasks.md': Array.from({ length: 41 }, (_, depth) => '  '.repeat(depth) + BOX).join(''),
  });
  truncateSync(join(root, 'TODO.md'), 2 ** 20 + 1);
  truncateSync(join(root, '.beads/issues.jsonl'), 2 ** 25 + 1);
  for (let number = 1000; number < 2000; number++) mkdirSync(join(root, `specs/${number}-a`));
  const sources = sourcesIn(root);
  expect(sources.flatMap(faultsOf)).toEqual([
    'TODO.md is over the limit of 1 MB.',
    'tasks/todo.md is over the limit of 20000 items.',
    expect.stringContaining('tasks.md:41 is nested more than 40 deep'),
    expect.stringContaining('specs holds more than 1000 plans'),
    '.beads/issues.jsonl is over the limit of 32 MB.',
  ]);
  expect(sources.filter(({ done }) => done === 1).map(({ tool }) => tool)).toEqual([
    'openspec',
    'spec-kit',
    'task-master',
    'backlog',
  ]);
});

test('only the first faults are listed', () => {
  const faults = faultsOf(readFiles({ '.beads/issues.jsonl': 'bad\n'.repeat(25) }));
  expect(faults.slice(20)).toEqual(['.beads/issues.jsonl has more that cannot be read: 5 not listed.']);
});

test('the command lists sources from a subfolder with no ledger, and writes nothing', () => {
  const root = folderWith({ ...EVERY_TOOL, 'tasks/todo.md': 'Only prose', 'src/a.js': '' });
  commitAll(root);
  const before = filesIn(root);
  const { sources } = JSON.parse(ledgerbar(join(root, 'src'), 'sources', '--json'));
  expect(sources.map(({ done, total }) => `${done}/${total}`)).toEqual(Array(7).fill('1/2'));
  expect(sources[4]).toEqual({
    tool: 'beads',
    path: '.beads/issues.jsonl',
    title: 'beads',
    done: 1,
    total: 2,
    awaitsPerson: true,
    errors: [],
  });
  expect(filesIn(root)).toEqual(before);
});

test('the command names faults, keeps control characters from the terminal, and says where it looked', () => {
  const printed = ledgerbar(folderWith({ 'TODO.md': `# A\x1b[2J\n${BOX}`, '.beads/issues.jsonl': '{' }), 'sources');
  expect(printed).toMatch(/^Checklist +0\/1 +A\uFFFD\[2J +TODO\.md\n/);
  expect(printed).toContain('.beads/issues.jsonl:1 is not valid JSON.');
  expect(ledgerbar(tempFolder(), 'sources')).toContain('Looked for TODO.md');
});
