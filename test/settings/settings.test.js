import { lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { saveSettings } from '../../main/settings/save';
import { loadSettings } from '../../main/settings/settings';
import { isEverydayShortcut } from '../../main/settings/shortcut';
import { filesIn, read, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { connect } from '../support/mcp';
import { bin, node } from '../support/processes';
import { userWithLedger } from '../support/user';

const READ_ONLY = '{"memoryReadOnly": true}';

/** `content` is the file's, or a function that makes the file. */
async function userWith(content) {
  const user = await userWithLedger();
  const file = join(user.home, 'settings.json');
  if (typeof content === 'function') content(file);
  else write(user.home, 'settings.json', content);
  return { ...user, file, cli: (...args) => node([bin(), ...args], { cwd: user.root, env: user.env }) };
}

const linkTo = (content) => (file) => {
  if (content) write(file, '../dotfile.json', content);
  symlinkSync('dotfile.json', file);
};

it.each([
  ['a byte order mark and CRLF', `\uFEFF${READ_ONLY}\r\n`],
  ['comments', `// Mine\n${READ_ONLY} /* too */`],
  ['a trailing comma', '{"memoryReadOnly": true,}'],
  ['a link', linkTo(READ_ONLY)],
])('reads a file with %s', async (_, content) => {
  const { home } = await userWith(content);
  expect(loadSettings(home)).toMatchObject({ settings: { memoryReadOnly: true, memorySearch: true }, faults: [] });
});

it.each([
  ['broken JSON', '{\n"memoryReadOnly": tru', ':2 is not valid JSON'],
  ['a list', '[]', 'must hold one JSON object'],
  ['UTF-16', Buffer.from(`\uFEFF${READ_ONLY}`, 'utf16le'), 'Save it as UTF-8'],
  ['UTF-16 with no mark', Buffer.from(READ_ONLY, 'utf16le'), 'Save it as UTF-8'],
  ['a link to nothing', linkTo(), 'leads nowhere'],
  ['a folder', (file) => mkdirSync(file), 'not a regular file'],
  ['a quoted value', '{"memoryReadOnly": "true"}', 'must be true or false'],
  ['a key in the wrong case', '{"memoryReadonly": true}', 'must be spelled "memoryReadOnly"'],
])('names %s everywhere, and writes no memory', async (_, content, cause) => {
  const user = await userWith(content);
  write(user.root, '.workbuddy/memory/MEMORY.md', '# Memory\n');

  const appended = await user.cli('memory', 'append', 'project-memory', 'New');
  expect(appended).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(read(user.root, '.workbuddy/memory/MEMORY.md')).toBe('# Memory\n');
  expect(await user.cli('list', '--root', user.root)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(cause),
  });
  const agent = agentOf(user);
  expect(await agent.start()).toContain(cause);
  expect(await agent.prompt()).not.toContain(cause);
  const { client } = await connect(user);
  const { content: parts } = await client.callTool({ name: 'todo_list', arguments: { root: user.root } });
  expect(parts[1].text).toContain(cause);
});

it.each([
  ['{"memorySearch": "no"}', { memorySearch: false, memoryReadOnly: false }],
  ['{"memoryPanelWrites": 0}', { memoryPanelWrites: false, memorySearch: true }],
  ['{"scanEnabled": true, "scanProvider": "openai", "scanUrl": "localhost:8080"}', { scanEnabled: false }],
  ['{"scanEnabled": true, "scanProvider": "local"}', { scanEnabled: false }],
  ['{"scanEnabled": true, "theme": "blue"}', { scanEnabled: true, theme: 'system' }],
  ['{"theme"', { memoryReadOnly: true, memorySearch: false, memoryPanelWrites: false, shortcut: '' }],
])('allows no more than %s may have meant', async (content, settings) => {
  const { home } = await userWith(content);
  expect(loadSettings(home).settings).toMatchObject(settings);
});

it('writes to no ledger while the pinned root is not known, and goes on if none was pinned', async () => {
  const { cli, home, root } = await userWith('{"pinnedRoot": "C:\\work"}');
  const before = filesIn(root);
  expect(await cli('add', 'a', 'A')).toMatchObject({ code: 1, stderr: expect.stringContaining('not valid JSON') });
  expect(filesIn(root)).toEqual(before);

  write(home, 'settings.json', '{"theme": dark}');
  expect((await cli('add', 'a', 'A')).code).toBe(0);
});

it('uses no other memory while its place is not known, and keeps guarding', async () => {
  const user = await userWith('{"memoryHome": ["~/mine"]}');
  write(user.folder, '.workbuddy/MEMORY.md', '# Memory\n\n- Of another account\n');
  const agent = agentOf(user);
  const edit = (path) => agent.before('Write', { file_path: join(user.folder, path), content: '' });

  expect(await agent.start()).not.toContain('another account');
  expect(await user.cli('memory', 'read', 'user-memory')).toMatchObject({ code: 1, stdout: '' });
  expect(await edit('mine/MEMORY.md')).toContain('"memoryHome"');
  expect(await edit('src/memory/cache.ts')).toBe('');
});

it('saves through a link, and changes only the value', async () => {
  const text = '\uFEFF{\r\n\t"theme": "light", // Old\r\n\t"theme": "light", // Mine\r\n}';
  const { home, file } = await userWith(linkTo(text));
  await saveSettings(home, { theme: 'dark' });

  expect(read(home, 'dotfile.json')).toBe(text.replace('"light", // Mine', '"dark", // Mine'));
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
});

it.each(['', '// Only a comment'])('saves into the file "%s"', async (text) => {
  const { home } = await userWith(text);
  await Promise.all([saveSettings(home, { theme: 'dark' }), saveSettings(home, { language: 'zh' })]);
  expect(loadSettings(home)).toMatchObject({ settings: { theme: 'dark', language: 'zh' }, faults: [] });
  expect(read(home, 'settings.json')).toContain(text);
});

it.each([
  ['{"theme": ', { theme: 'dark' }, 'Mend or delete it first'],
  ['{}', { stalledHours: 0 }, '"stalledHours" must be a number from 1 to 8760.'],
  ['{"scanUrl": "nowhere"}', { scanEnabled: true }, '"scanUrl"'],
])('leaves %s as it is when %j cannot take effect', async (text, change, message) => {
  const { home } = await userWith(text);
  await expect(saveSettings(home, change)).rejects.toThrow(message);
  expect(read(home, 'settings.json')).toBe(text);
});

it('keeps a damaged state file before replacing it, and refuses one that it cannot open', async () => {
  const { cli, home, root } = await userWith('{}');
  const folder = join(home, 'repos');
  const [name] = readdirSync(folder);
  write(folder, name, '{"pinned": true, "root');
  await cli('list');

  expect((await cli('repos')).stdout).toContain(root);
  expect(Object.values(filesIn(folder))).toContain('{"pinned": true, "root');

  rmSync(join(folder, name));
  symlinkSync('unmounted.json', join(folder, name));
  expect((await cli('repos', 'add', root)).stderr).toContain('leads nowhere');
});

it('refuses the shortcuts that typing and editing need', () => {
  const everyday = ['A', 'Shift+A', 'Space', 'F5', 'AltGr+E', 'CommandOrControl+C', 'ctrl + v', 'Ctrl+Shift+Z'];
  everyday.push('Control+Shift+Left', 'Alt+F', 'Alt+Tab', 'Alt+F4', 'Ctrl+Space');
  const spare = ['', 'CommandOrControl+Alt+Space', 'Ctrl+Shift+L', 'Alt+Space', 'Ctrl+F9', 'F13', 'Ctrl+Alt+C'];
  const refused = (shortcuts, platform) => shortcuts.filter((each) => isEverydayShortcut(each, platform));

  for (const platform of ['linux', 'darwin']) expect(refused([...everyday, ...spare], platform)).toEqual(everyday);
  expect(refused(['Super+C', 'Alt+Shift+L'], 'linux')).toEqual([]);
  expect(refused(['Super+C', 'Alt+Shift+L'], 'darwin')).toHaveLength(2);
});
